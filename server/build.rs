//! Prepares the files that are built into the server, so that it installs as one file: the browser client
//! with its icons and its compressed copies, the picture for link previews, and Swagger UI.

use std::{
    collections::HashMap,
    env,
    error::Error,
    fmt::Write as _,
    fs::{self, File},
    hash::{DefaultHasher, Hasher},
    io::{self, Cursor, Write as _},
    path::{Path, PathBuf},
    process::Command,
};

use resvg::{tiny_skia, usvg};
use tinyjson::JsonValue;

const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// With this variable set, a missing wasm target is an error. The scripts set it, so that they never ship or
/// test a server without its client.
const REQUIRE_WEB: &str = "SEEDCADE_REQUIRE_WEB";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A file to serve.
struct WebFile {
    /// The last part of its URL.
    name: String,
    bytes: Vec<u8>,
}

impl WebFile {
    fn read(name: &str, path: &Path) -> Result<Self> {
        Ok(Self { name: name.into(), bytes: fs::read(path)? })
    }
}

/// Who rounds an icon's corners.
#[derive(Clone, Copy, PartialEq)]
enum Corners {
    Drawn,
    /// The system cuts its own shape out of the icon, so the picture needs a margin and an opaque background.
    CutBySystem,
}

/// The icons of the installed app, with their widths in pixels. iOS takes no SVG.
const ICONS: [(&str, u32, Corners); 4] = [
    ("icon-192.png", 192, Corners::Drawn),
    ("icon-512.png", 512, Corners::Drawn),
    ("icon-maskable.png", 512, Corners::CutBySystem),
    ("apple-touch-icon.png", 180, Corners::CutBySystem),
];

/// How hard to work on making the browser's download small.
struct Effort {
    cargo_profile: &'static str,
    brotli_quality: u32,
    gzip: fn(&[u8]) -> io::Result<Vec<u8>>,
}

const RELEASE: Effort = Effort { cargo_profile: "web", brotli_quality: 11, gzip: gzip_thoroughly };
const QUICK: Effort = Effort { cargo_profile: "web-quick", brotli_quality: 5, gzip: gzip_quickly };

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("..");
    let effort = if env::var("PROFILE")? == "release" { RELEASE } else { QUICK };
    watch(Path::new("build.rs"));
    unpack_swagger_ui(&out.join("swagger-ui"))?;
    draw_preview(&root.join("server/web"), &out)?;

    // Clippy makes no program, so it needs no client. Cargo keeps its results apart from those of a real
    // build.
    let has_client = cfg!(feature = "browser-client") && !cfg!(clippy) && has_wasm_target()?;
    let mut files =
        if has_client { client_files(&root, &out, &effort)? } else { vec![fallback_page(&root)?] };
    let version = stamp_version(&mut files)?;
    let mut code = format!("pub(crate) const HAS_CLIENT: bool = {has_client};\n");
    writeln!(code, "const VERSION: &str = {version:?};\nstatic ASSETS: &[Asset] = &[")?;
    for file in files {
        writeln!(code, "{},", embed(file, &out, &effort)?)?;
    }
    Ok(fs::write(out.join("assets.rs"), code + "];\n")?)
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

fn has_wasm_target() -> Result<bool> {
    let query = ["--print", "target-libdir", "--target", WASM_TARGET];
    let wasm_std = PathBuf::from(stdout_of(Command::new(env::var("RUSTC")?).args(query))?.trim());
    if wasm_std.is_dir() {
        return Ok(true);
    }
    let advice = format!("run `rustup target add {WASM_TARGET}` to get the browser client");
    if env::var_os(REQUIRE_WEB).is_some() {
        return Err(advice.into());
    }
    println!("cargo:warning={advice}");
    // Cargo counts a missing path as changed, so the next build looks for the target again.
    watch(&wasm_std);
    Ok(false)
}

/// The page that explains how to get the browser client.
fn fallback_page(root: &Path) -> Result<WebFile> {
    let path = root.join("server/web/no-client.html");
    watch(&path);
    WebFile::read("index.html", &path)
}

fn client_files(root: &Path, out: &Path, effort: &Effort) -> Result<Vec<WebFile>> {
    for source in ["client", "shared/src", "shared/Cargo.toml", "Cargo.toml", "Cargo.lock"] {
        watch(&root.join(source));
    }
    let mut files = Vec::from(build_client(root, out, effort.cargo_profile)?);
    for entry in fs::read_dir(root.join("client/web"))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if content_type(&name).is_some() {
            files.push(WebFile::read(&name, &entry.path())?);
        }
    }
    let icon =
        usvg::Tree::from_data(&fs::read(root.join("client/web/icon.svg"))?, &usvg::Options::default())?;
    for (name, width, corners) in ICONS {
        files.push(WebFile { name: name.into(), bytes: draw_icon(&icon, width, corners)? });
    }
    files.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(files)
}

/// Draws the icon as a square PNG.
fn draw_icon(icon: &usvg::Tree, width: u32, corners: Corners) -> Result<Vec<u8>> {
    let mut picture = tiny_skia::Pixmap::new(width, width).ok_or("an icon has no size")?;
    let mut margin = 0.0;
    if corners == Corners::CutBySystem {
        // This is the background of icon.svg.
        picture.fill(tiny_skia::Color::from_rgba8(0x10, 0x0f, 0x2b, 0xff));
        margin = width as f32 / 10.0;
    }
    let scale = (width as f32 - 2.0 * margin) / icon.size().width();
    let place = tiny_skia::Transform::from_scale(scale, scale).post_translate(margin, margin);
    resvg::render(icon, place, &mut picture.as_mut());
    Ok(picture.encode_png()?)
}

/// Draws the picture that chat apps show with a link. It borrows the characters from the client's art.
fn draw_preview(folder: &Path, out: &Path) -> Result<()> {
    let load = |name: &str, options: &usvg::Options<'_>| -> Result<usvg::Tree> {
        watch(&folder.join(name));
        Ok(usvg::Tree::from_data(&fs::read(folder.join(name))?, options)?)
    };
    // A character's sheet also holds parts that only some of its clips show, such as closed eyes.
    let at_rest =
        usvg::Options { style_sheet: Some("[data-hidden] { display: none }".into()), ..Default::default() };
    let mut options = usvg::Options::default();
    options.image_href_resolver.resolve_string = Box::new(|sheet, _| {
        // With `None`, the picture would be drawn without this character, and nobody would be told.
        Some(usvg::ImageKind::SVG(load(sheet, &at_rest).unwrap_or_else(|why| panic!("{sheet}: {why}"))))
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

/// Names this version of the client by a hash of its files, and returns that name. It also fills in
/// `%VERSION%`, `%FILES%` and `%WASM_BYTES%` in the page and in the service worker.
fn stamp_version(files: &mut [WebFile]) -> Result<String> {
    let version = hash(files.iter().map(|file| file.bytes.as_slice()));
    let names = files.iter().map(|file| file.name.as_str()).collect::<Vec<_>>().join(" ");
    let wasm_bytes =
        files.iter().find(|file| file.name == "seedcade.wasm").map_or(0, |file| file.bytes.len());
    for file in files.iter_mut().filter(|file| ["index.html", "service-worker.js"].contains(&&*file.name)) {
        file.bytes = str::from_utf8(&file.bytes)?
            .replace("%VERSION%", &version)
            .replace("%FILES%", &names)
            .replace("%WASM_BYTES%", &wasm_bytes.to_string())
            .into();
    }
    Ok(version)
}

fn hash<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hasher = DefaultHasher::new();
    for part in parts {
        hasher.write(part);
    }
    format!("{:016x}", hasher.finish())
}

/// Compiles the client. Returns its wasm, and the JavaScript half of the miniquad version that it was built
/// with.
fn build_client(root: &Path, out: &Path, profile: &str) -> Result<[WebFile; 2]> {
    // The outer cargo has locked its own target folder, so the client has another. All profiles share it.
    let target_dir = out.ancestors().nth(4).unwrap_or(out).join("web-client");
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo
        .current_dir(root)
        .args(["build", "--locked", "--package", "seedcade-client", "--target", WASM_TARGET])
        .args(["--profile", profile, "--message-format", "json-render-diagnostics", "--target-dir"])
        .arg(&target_dir);
    // These variables describe the native build, and do not apply to the wasm one.
    for name in ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER", "CARGO_BUILD_BUILD_DIR"] {
        cargo.env_remove(name);
    }
    let miniquad = stdout_of(&mut cargo)?.lines().find_map(miniquad_folder).ok_or("miniquad is missing")?;
    let wasm = target_dir.join(WASM_TARGET).join(profile).join("seedcade.wasm");
    Ok([WebFile::read("seedcade.wasm", &wasm)?, WebFile::read("gl.js", &miniquad.join("js").join("gl.js"))?])
}

/// The folder of miniquad's sources, if this message from cargo is about that crate.
fn miniquad_folder(message: &str) -> Option<PathBuf> {
    let fields: HashMap<String, JsonValue> = message.parse::<JsonValue>().ok()?.try_into().ok()?;
    let manifest = Path::new(fields.get("manifest_path")?.get::<String>()?);
    let is_miniquad = fields.get("target")?["name"].get::<String>()? == "miniquad";
    manifest.parent().filter(|_| is_miniquad).map(Path::to_owned)
}

/// Compresses one file, and returns the Rust expression for its `Asset`.
fn embed(WebFile { name, bytes: plain }: WebFile, out: &Path, effort: &Effort) -> Result<String> {
    let gzip = (effort.gzip)(&plain)?;
    let mut brotli = brotli::CompressorWriter::new(Vec::new(), 4096, effort.brotli_quality, 22);
    brotli.write_all(&plain)?;

    let content_type = content_type(&name).ok_or(name.as_str())?;
    let etag = format!("W/\"{}\"", hash([plain.as_slice()]));
    let mut code = format!("Asset {{ name: {name:?}, content_type: {content_type:?}, etag: {etag:?}");
    for (field, bytes) in [("plain", plain), ("gzip", gzip), ("brotli", brotli.into_inner())] {
        let file = out.join(format!("{name}.{field}"));
        fs::write(&file, bytes)?;
        write!(code, ", {field}: include_bytes!({file:?})")?;
    }
    Ok(code + " }")
}

fn gzip_quickly(plain: &[u8]) -> io::Result<Vec<u8>> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::new(3));
    gzip.write_all(plain)?;
    gzip.finish()
}

/// Browsers take Brotli only over https, so gzip is what a home network downloads.
fn gzip_thoroughly(plain: &[u8]) -> io::Result<Vec<u8>> {
    let options = zopfli::Options { iteration_count: 5.try_into().expect("not zero"), ..Default::default() };
    let mut gzip = Vec::new();
    zopfli::compress(options, zopfli::Format::Gzip, plain, &mut gzip)?;
    Ok(gzip)
}

/// The media type of a file, or `None` for a kind of file that is not served.
fn content_type(name: &str) -> Option<&'static str> {
    Some(match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "png" => "image/png",
        "svg" => "image/svg+xml",
        "wasm" => "application/wasm",
        "webmanifest" => "application/manifest+json",
        _ => return None,
    })
}

fn stdout_of(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    if !output.status.success() {
        eprintln!("{}", String::from_utf8_lossy(&output.stderr));
        return Err(format!("{command:?} failed").into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Asks cargo to run this script again when the file or folder changes.
fn watch(path: &Path) {
    println!("cargo:rerun-if-changed={}", path.display());
}
