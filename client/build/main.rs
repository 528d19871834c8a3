//! Turns `art/` into an atlas and a module of constants, as `art/README.md` describes, and trims the font.

mod atlas;
mod clips;
mod font;
mod output;
mod sheet;

use std::{env, fmt::Write as _, fs, path::PathBuf};

use self::{
    font::Target,
    output::{Result, emit},
    sheet::SheetFigure,
};

fn main() {
    println!("cargo:rerun-if-changed=art");
    let target = match env::var("CARGO_CFG_TARGET_ARCH").as_deref() {
        Ok("wasm32") => Target::Web,
        _ => Target::Desktop,
    };
    if let Err(why) = build_art().and_then(|()| font::build(target)) {
        println!("cargo::error={}", why.to_string().replace('\n', " "));
    }
}

fn build_art() -> Result<()> {
    let mut files: Vec<_> = fs::read_dir("art")?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    files.retain(|file| file.extension().is_some_and(|kind| kind == "svg"));
    files.sort();
    let read = |file: &PathBuf| sheet::read(file).map_err(|why| format!("{}: {why}", file.display()).into());
    let mut sheets: Vec<Vec<SheetFigure>> = files.iter().map(read).collect::<Result<_>>()?;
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
