# shellcheck shell=bash
# A Rust toolchain that can build for the browser, and the builds that several scripts share.

readonly WASM=wasm32-unknown-unknown
readonly OLDEST_RUST=1.95
# conda-forge has no wasm build of 1.95.
readonly CONDA_RUST=1.96.0
# It reads rustdoc's JSON, whose format changes, so a much newer Rust needs a newer version.
readonly SEMVER_CHECKS=0.51.0

# Runs cargo in the checkout, whatever folder the caller is in.
workspace_cargo() { (cd "$root" && cargo "$@"); }

# Puts a suitable toolchain first on PATH.
need_rust() {
    need_programs cc:build-essential
    # rustup's folder, for a shell that was opened before it was installed.
    PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    local own=${XDG_CACHE_HOME:-$HOME/.cache}/seedcade/rust

    rust_is_ready && return
    if ! PATH=$own/bin:$PATH rust_is_ready; then
        add_wasm_target && return
        has micromamba || die "$(rust_advice)"
        install_conda_rust "$own"
    fi
    PATH=$own/bin:$PATH
    rust_is_ready || die "$(rust_advice)"
}

# need_component SUBCOMMAND COMPONENT
need_component() {
    cargo "$1" --version >/dev/null 2>&1 || rustup component add "$2" >&2 || die "install $2, then try again"
}

# Sets $semver_checks to the program cargo-semver-checks.
need_semver_checks() {
    local own=${XDG_CACHE_HOME:-$HOME/.cache}/seedcade/cargo-semver-checks-$SEMVER_CHECKS
    semver_checks=$own/bin/cargo-semver-checks
    [[ -x $semver_checks ]] && return
    say "Installing cargo-semver-checks in $own"
    # An optimised build would take far longer than it saves. What is compiled on the way is not kept.
    CARGO_PROFILE_DEV_DEBUG=false supervise env -u CARGO_TARGET_DIR \
        cargo install --locked --debug --root "$own" "cargo-semver-checks@$SEMVER_CHECKS"
}

rust_is_recent() {
    local version
    has cargo && version=$(rustc --version 2>/dev/null) && is_at_least "${version#rustc }" "$OLDEST_RUST"
}

rust_is_ready() { rust_is_recent && [[ -d $(rustc --print target-libdir --target "$WASM") ]]; }

add_wasm_target() {
    rust_is_recent && has rustup || return
    say "Adding Rust's WebAssembly target"
    rustup target add "$WASM" >&2 && rust_is_ready
}

install_conda_rust() {
    local cpu host
    cpu=$(uname -m)
    case $(uname -s) in
        Linux) host=$cpu-unknown-linux-gnu ;;
        Darwin) host=${cpu/arm64/aarch64}-apple-darwin ;;
        *) die "$(rust_advice)" ;;
    esac
    say "Installing Rust $CONDA_RUST in $1"
    # An interrupted install would stand in the way.
    rm -rf "$1"
    # Its only other dependency is a C compiler, and the system has one.
    micromamba create --yes --quiet --prefix "$1" --channel conda-forge --no-deps \
        "rust=$CONDA_RUST" "rust-std-$host=$CONDA_RUST" "rust-std-$WASM=$CONDA_RUST" >&2 || die "$(rust_advice)"
}

rust_advice() {
    local first="Install it from https://rustup.rs"
    has rustup && first="Run 'rustup update stable && rustup default stable'"
    echo "Seedcade needs Rust $OLDEST_RUST or later with its WebAssembly target." \
        "$first, then run 'rustup target add $WASM' and try again."
}
