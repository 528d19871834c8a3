//! Runs a second cargo, which compiles the client, and talks to the first.

use std::{
    collections::HashMap,
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use tinyjson::JsonValue;

const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// With this variable set, a missing wasm target is an error. The scripts set it, so that they never ship or
/// test a server without its client.
const REQUIRE_WEB: &str = "SEEDCADE_REQUIRE_WEB";

pub(crate) type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Where the parts of a compiled client are.
pub(crate) struct Client {
    pub(crate) wasm: PathBuf,
    /// The page and its scripts, of the version of `seedcade-client` that it was built with.
    pub(crate) web_folder: PathBuf,
    /// The JavaScript half of the version of miniquad that it was built with.
    pub(crate) gl_script: PathBuf,
}

/// What cargo says of one crate that it has built.
struct Artifact {
    name: String,
    manifest: PathBuf,
    is_local: bool,
    executable: Option<PathBuf>,
}

impl Artifact {
    fn parse(message: &str) -> Option<Self> {
        let fields: HashMap<String, JsonValue> = message.parse::<JsonValue>().ok()?.try_into().ok()?;
        let text = |name| fields.get(name)?.get::<String>();
        Some(Self {
            name: fields.get("target")?["name"].get::<String>()?.clone(),
            manifest: text("manifest_path")?.into(),
            is_local: text("package_id")?.starts_with("path+"),
            executable: text("executable").map(PathBuf::from),
        })
    }
}

pub(crate) fn out_dir() -> Result<PathBuf> {
    Ok(env::var_os("OUT_DIR").ok_or("call this from a build script")?.into())
}

/// Clippy makes no program, so it needs no client. Cargo keeps its results apart from those of a real build.
pub(crate) fn is_linting() -> bool {
    env::var("RUSTC_WORKSPACE_WRAPPER").is_ok_and(|wrapper| wrapper.contains("clippy"))
}

pub(crate) fn has_wasm_target() -> Result<bool> {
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

pub(crate) fn build(package: &str, profile: &str) -> Result<Client> {
    let out = out_dir()?;
    // The outer cargo has locked its own target folder, so the client has another. All profiles share it.
    let (target_dir, config) =
        (out.ancestors().nth(4).unwrap_or(&out).join("web-client"), out.join("web.toml"));
    fs::write(&config, include_str!("../web.toml"))?;
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo
        .args(["build", "--locked", "--package", package, "--target", WASM_TARGET, "--profile", profile])
        .args(["--message-format", "json-render-diagnostics", "--config"])
        .args([config.as_os_str(), "--target-dir".as_ref(), target_dir.as_os_str()]);
    // These variables describe the native build, and do not apply to the wasm one.
    for name in ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER", "CARGO_BUILD_BUILD_DIR"] {
        cargo.env_remove(name);
    }
    let artifacts = Vec::from_iter(stdout_of(&mut cargo)?.lines().filter_map(Artifact::parse));
    let [wasm] = Vec::from_iter(artifacts.iter().filter_map(|it| it.executable.as_ref()))[..] else {
        return Err(format!("the browser client {package} must have exactly one program").into());
    };
    let beside_manifest = |name: &str, path: &str| {
        let found = artifacts.iter().find(|it| it.name == name).map(|it| it.manifest.with_file_name(path));
        found.ok_or(format!("the browser client {package} must depend on seedcade-client"))
    };
    let client = Client {
        wasm: wasm.clone(),
        web_folder: beside_manifest("seedcade_client", "web")?,
        gl_script: beside_manifest("miniquad", "js")?.join("gl.js"),
    };
    artifacts.iter().filter(|it| it.is_local).for_each(|it| watch(&it.manifest));
    watch_sources(&client, &target_dir).map(|()| client)
}

fn watch_sources(client: &Client, target_dir: &Path) -> Result<()> {
    let query = ["locate-project", "--workspace", "--message-format", "plain"];
    let workspace = PathBuf::from(stdout_of(Command::new(env::var("CARGO")?).args(query))?.trim());
    for path in [&workspace, &workspace.with_file_name("Cargo.lock"), &client.web_folder] {
        watch(path);
    }
    // Cargo lists a program's sources beside it, as a rule of a makefile. A space in a path is escaped there.
    let rule = fs::read_to_string(client.wasm.with_extension("d"))?.replace("\\ ", "\0");
    let sources = rule.split_whitespace().skip(1).map(|path| PathBuf::from(path.replace('\0', " ")));
    sources.filter(|path| !path.starts_with(target_dir)).for_each(|path| watch(&path));
    Ok(())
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
