# shellcheck shell=bash
# The games that are made outside the workspace: examples/swarm, and the one in docs/making-a-game.md.

readonly LONGEST_GUIDE_GAME=149

# Writes each of the guide's code blocks that begins with a file's name, and sets $guide_game to their folder.
write_guide_game() {
    local lines
    guide_game=$target/guide/chomp
    rm -rf "$guide_game"
    mkdir -p "$guide_game"/{rules,client,server}/src "$guide_game/rules/examples"
    awk -v folder="$guide_game" -v root="$root" '
        /^```/ { file = ""; is_first = !is_first && length($0) > 3; next }
        is_first { is_first = 0; if (NF == 2 && $2 ~ /\.(rs|toml)$/) file = folder "/" $2; next }
        file { sub(/\.\.\/seedcade/, root); print > file }
    ' "$root/docs/making-a-game.md"
    cp "$root/Cargo.lock" "$guide_game"
    lines=$(cat "$guide_game"/*/src/*.rs "$guide_game"/*/build.rs | wc -l)
    ((lines <= LONGEST_GUIDE_GAME)) || die "the guide's game has $lines lines, and it promises under 150"
}

# check_example FOLDER NAME lints a game's three crates, and tests its rules.
check_example() {
    local manifest=(--manifest-path "$1/Cargo.toml")
    # With the workspace's settings, these reuse most of the dependencies that it has compiled.
    local -x CARGO_PROFILE_DEV_LTO=off CARGO_PROFILE_DEV_DEBUG=false
    supervise cargo fmt "${manifest[@]}" --package "$2"-{rules,client,server} --check -- --config-path "$root"
    supervise cargo clippy "${manifest[@]}" --workspace --all-targets -- --deny warnings
    supervise cargo test "${manifest[@]}" --package "$2-rules" --lib --tests
}
