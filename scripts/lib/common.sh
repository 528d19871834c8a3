# shellcheck shell=bash
# The project's folders, and how the scripts print messages. Every script sources this first.

set -euo pipefail

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)

# The path is made absolute, because cargo runs in the checkout and not in the caller's folder.
target=${CARGO_TARGET_DIR:-$root/target}
[[ $target == /* ]] || target=$PWD/$target
export CARGO_TARGET_DIR=$target

# A server without its browser client must never be run, tested or shipped by a script.
export SEEDCADE_REQUIRE_WEB=1

say() { printf '==> %s\n' "$*" >&2; }

die() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

has() { command -v "$1" >/dev/null; }

# is_at_least VERSION MINIMUM compares the major and minor numbers.
is_at_least() {
    local major minor least_major least_minor
    IFS=. read -r major minor _ <<<"$1"
    IFS=. read -r least_major least_minor _ <<<"$2"
    ((major > least_major || (major == least_major && minor >= least_minor)))
}
