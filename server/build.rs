//! Prepares the files that are built into the server, so that it installs as one file: the browser client, the
//! picture for link previews, and Swagger UI.

use std::{
    env,
    error::Error,
    fs::{self, File},
    io::{self, Cursor},
    path::{Path, PathBuf},
};

use resvg::{tiny_skia, usvg};
use seedcade_bundle::Compression;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    // A packaged server has no client beside it. The program that uses it brings its own.
    let is_in_checkout = Path::new("../client/art").is_dir();
    unpack_swagger_ui(&out.join("swagger-ui"))?;
    draw_preview(Path::new("web"), &out, is_in_checkout)?;
    if cfg!(feature = "browser-client") && is_in_checkout {
        seedcade_bundle::browser_client_with("seedcade-client", Compression::Hardest);
    } else {
        seedcade_bundle::no_browser_client();
    }
    Ok(())
}

/// Unpacks the `dist` folder of Swagger UI's release. The server includes the files that it needs from there.
fn unpack_swagger_ui(folder: &Path) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED))?;
    fs::create_dir_all(folder)?;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        let path = entry.name()?.into_owned();
        if let [_, "dist", name] = path.split('/').collect::<Vec<_>>()[..]
            && entry.is_file()
        {
            io::copy(&mut entry, &mut File::create(folder.join(name))?)?;
        }
    }
    Ok(())
}

/// Draws the picture that chat apps show with a link. It borrows the characters from the client's art, if it `has_art`.
fn draw_preview(folder: &Path, out: &Path, has_art: bool) -> Result<()> {
    let load = |name: &str, options: &usvg::Options<'_>| -> Result<usvg::Tree> {
        println!("cargo:rerun-if-changed={}", folder.join(name).display());
        Ok(usvg::Tree::from_data(&fs::read(folder.join(name))?, options)?)
    };
    // A character's sheet also holds parts that only some of its clips show, such as closed eyes.
    let at_rest =
        usvg::Options { style_sheet: Some("[data-hidden] { display: none }".into()), ..Default::default() };
    let mut options = usvg::Options::default();
    options.image_href_resolver.resolve_string = Box::new(|sheet, _| {
        // A sheet that cannot be read must fail the build, or its character would silently be missing.
        has_art.then(|| {
            usvg::ImageKind::SVG(load(sheet, &at_rest).unwrap_or_else(|why| panic!("{sheet}: {why}")))
        })
    });
    let drawing = load("preview.svg", &options)?;
    // Drawing takes seconds, and this script runs after every change to the client.
    let (source, last_drawn) = (drawing.to_string(&usvg::WriteOptions::default()), out.join("preview.svg"));
    if fs::read_to_string(&last_drawn).is_ok_and(|drawn| drawn == source) {
        return Ok(());
    }
    let size = drawing.size().to_int_size();
    let mut picture = tiny_skia::Pixmap::new(size.width(), size.height()).ok_or("the preview has no size")?;
    resvg::render(&drawing, tiny_skia::Transform::identity(), &mut picture.as_mut());
    picture.save_png(out.join("preview.png"))?;
    Ok(fs::write(last_drawn, source)?)
}
