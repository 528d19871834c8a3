//! Builds the browser client and embeds it, precompressed, so that the server is one file.

use std::{
    env,
    error::Error,
    fmt::Write as _,
    fs,
    hash::{DefaultHasher, Hasher},
    io::Write as _,
    path::{Path, PathBuf},
    process::Command,
};

const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// The scripts set this, so that they never ship or test a server without its client.
const REQUIRE_WEB: &str = "SEEDCADE_REQUIRE_WEB";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("..");
    watch(&root.join("migrations"));

    let wasm_std =
        output(Command::new(env::var("RUSTC")?).args(["--print", "target-libdir", "--target", WASM_TARGET]))?;
    let wasm_std = Path::new(wasm_std.trim());
    let has_client = wasm_std.is_dir();
    let files = if has_client {
        client_files(&root, &out)?
    } else {
        let advice = format!("run `rustup target add {WASM_TARGET}` to get the browser client");
        if env::var_os(REQUIRE_WEB).is_some() {
            return Err(advice.into());
        }
        println!("cargo:warning={advice}");
        // A missing path always counts as changed, so the next build looks again.
        watch(wasm_std);
        vec![("index.html".into(), root.join("server/web/no-client.html"))]
    };

    let mut code =
        format!("pub(crate) const HAS_CLIENT: bool = {has_client};\nstatic ASSETS: &[Asset] = &[\n");
    for (name, path) in files {
        writeln!(code, "{},", embed(&name, &path, &out)?)?;
    }
    Ok(fs::write(out.join("assets.rs"), code + "];\n")?)
}

/// The name that each file is served under, and where it is.
fn client_files(root: &Path, out: &Path) -> Result<Vec<(String, PathBuf)>> {
    for source in ["client", "shared/src", "shared/Cargo.toml", "Cargo.toml", "Cargo.lock"] {
        watch(&root.join(source));
    }
    let mut files =
        vec![("seedcade.wasm".into(), build_wasm(root, out)?), ("gl.js".into(), miniquad_glue(root)?)];
    for entry in fs::read_dir(root.join("client/web"))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if content_type(&name).is_some() {
            files.push((name, entry.path()));
        }
    }
    files.sort();
    Ok(files)
}

fn build_wasm(root: &Path, out: &Path) -> Result<PathBuf> {
    // The running cargo has locked its own target folder. This one is shared by all profiles.
    let target_dir = out.ancestors().nth(4).unwrap_or(out).join("web-client");
    let profile = if env::var("PROFILE")? == "release" { "web" } else { "web-quick" };
    let build =
        ["build", "--locked", "--package", "seedcade-client", "--profile", profile, "--target", WASM_TARGET];
    output(cargo(root)?.args(build).arg("--target-dir").arg(&target_dir))?;
    Ok(target_dir.join(WASM_TARGET).join(profile).join("seedcade.wasm"))
}

/// miniquad's JavaScript half, from the very version that the wasm was built with.
fn miniquad_glue(root: &Path) -> Result<PathBuf> {
    let metadata = ["metadata", "--locked", "--format-version", "1", "--filter-platform", WASM_TARGET];
    let metadata: serde_json::Value = serde_json::from_str(&output(cargo(root)?.args(metadata))?)?;
    let miniquad =
        metadata["packages"].as_array().into_iter().flatten().find(|package| package["name"] == "miniquad");
    let manifest =
        miniquad.and_then(|package| package["manifest_path"].as_str()).ok_or("miniquad is missing")?;
    Ok(Path::new(manifest).with_file_name("js").join("gl.js"))
}

fn cargo(root: &Path) -> Result<Command> {
    let mut cargo = Command::new(env::var("CARGO")?);
    // These describe the native build, or would run clippy in place of rustc.
    for inherited in
        ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER", "CARGO_BUILD_BUILD_DIR"]
    {
        cargo.env_remove(inherited);
    }
    cargo.current_dir(root);
    Ok(cargo)
}

/// Compresses one file and returns its `Asset` as code.
fn embed(name: &str, path: &Path, out: &Path) -> Result<String> {
    let plain = fs::read(path)?;
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    gzip.write_all(&plain)?;
    let quality = if env::var("PROFILE")? == "release" { 11 } else { 5 };
    let mut brotli = brotli::CompressorWriter::new(Vec::new(), 4096, quality, 22);
    brotli.write_all(&plain)?;
    let mut hasher = DefaultHasher::new();
    hasher.write(&plain);

    let (content_type, etag) = (content_type(name).ok_or(name)?, format!("W/\"{:016x}\"", hasher.finish()));
    let mut code = format!("Asset {{ name: {name:?}, content_type: {content_type:?}, etag: {etag:?}");
    for (field, bytes) in [("plain", plain), ("gzip", gzip.finish()?), ("brotli", brotli.into_inner())] {
        let file = out.join(format!("{name}.{field}"));
        fs::write(&file, bytes)?;
        write!(code, ", {field}: include_bytes!({file:?})")?;
    }
    Ok(code + " }")
}

/// Files of any other kind are not served.
fn content_type(name: &str) -> Option<&'static str> {
    Some(match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        "wasm" => "application/wasm",
        _ => return None,
    })
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    if !output.status.success() {
        eprintln!("{}", String::from_utf8_lossy(&output.stderr));
        return Err(format!("{command:?} failed").into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn watch(path: &Path) {
    println!("cargo:rerun-if-changed={}", path.display());
}
