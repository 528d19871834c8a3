//! Lets the browser build import miniquad's functions, which `gl.js` supplies at load time.

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo:rustc-link-arg-bins=--allow-undefined");
    }
}
