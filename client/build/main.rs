//! Turns `art/` into an atlas and a module of constants, as `art/README.md` says, and trims the text face.

mod atlas;
mod clips;
mod face;
mod sheet;

use std::{env, error::Error, fmt::Write as _, fs, path::PathBuf};

use self::sheet::Figure;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() {
    println!("cargo:rerun-if-changed=art");
    let is_for_the_web = env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32");
    if is_for_the_web {
        // `gl.js` supplies miniquad's imports at load time.
        println!("cargo:rustc-link-arg-bins=--allow-undefined");
    }
    if let Err(why) = build_art().and_then(|()| face::build(is_for_the_web)) {
        println!("cargo::error={}", why.to_string().replace('\n', " "));
    }
}

fn build_art() -> Result<()> {
    let mut files: Vec<_> = fs::read_dir("art")?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    files.retain(|file| file.extension().is_some_and(|kind| kind == "svg"));
    files.sort();
    let read = |file: &PathBuf| sheet::read(file).map_err(|why| format!("{}: {why}", file.display()).into());
    let mut sheets: Vec<Vec<Figure>> = files.iter().map(read).collect::<Result<_>>()?;
    let atlas = atlas::pack(sheets.iter_mut().flatten().flat_map(|figure| &mut figure.parts).collect())?;

    let mut code = String::new();
    for (file, figures) in files.iter().zip(&sheets) {
        let name = file.file_stem().unwrap_or_default().to_string_lossy().replace('-', "_");
        writeln!(code, "pub(crate) mod {name} {{ use super::*;")?;
        figures.iter().for_each(|figure| code += &figure.code());
        let clips = file.with_extension("toml");
        if clips.exists() {
            code += &clips::code(&clips, figures).map_err(|why| format!("{}: {why}", clips.display()))?;
        }
        code += "}\n";
    }
    emit("atlas.qoi", qoi::encode_to_vec(atlas.data(), atlas.width(), atlas.height())?)?;
    emit("art.rs", code)
}

fn emit(name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join(name), contents)?)
}

/// What Rust calls the figure or clip of this name.
fn constant(name: &str) -> String {
    name.to_uppercase().replace('-', "_")
}
