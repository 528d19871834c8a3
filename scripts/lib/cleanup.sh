# shellcheck shell=bash
# Leaves no process and no temporary file behind, however the script ends.

scratch=$(mktemp -d "${TMPDIR:-/tmp}/seedcade.XXXXXX")
export TMPDIR=$scratch
supervised=
last_cleanup=true

# Runs a command in a process group of its own, so that all it started can be ended with it.
supervise() {
    local status=0
    set -m
    "$@" </dev/null &
    supervised=$!
    set +m
    wait "$supervised" || status=$?
    end_supervised
    return "$status"
}

end_supervised() {
    local group=$supervised
    supervised=
    [[ -n $group ]] && kill -TERM -- "-$group" 2>/dev/null || return 0
    for _ in {1..30}; do
        kill -0 -- "-$group" 2>/dev/null || return 0
        sleep 0.1
    done
    kill -KILL -- "-$group" 2>/dev/null || true
}

# Names a function to run at the end, once the supervised processes have gone.
on_exit() { last_cleanup=$1; }

clean_up() {
    # A second Ctrl-C must not cut this short.
    trap '' HUP INT TERM
    set +e
    end_supervised
    "$last_cleanup"
    rm -rf "$scratch"
}

trap clean_up EXIT
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM
