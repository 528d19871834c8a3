# shellcheck shell=bash
# A PostgreSQL that lasts as long as the script.

postgres_bin=
postgres_dir=

find_postgres() {
    local initdb
    # Debian keeps the server's programs off PATH.
    for initdb in "$(command -v initdb)" /usr/lib/postgresql/*/bin/initdb; do
        if [[ -x $initdb ]]; then
            postgres_bin=${initdb%/*}
            return
        fi
    done
    return 1
}

need_postgres() {
    find_postgres && return
    has apt-get || die "install PostgreSQL and put its initdb on PATH, then try again"
    # Left to itself, the package would create a system-wide database and leave it running.
    local setting=/etc/postgresql-common/createcluster.d/seedcade.conf
    as_root mkdir -p "${setting%/*}"
    as_root tee "$setting" <<<'create_main_cluster = false' >/dev/null
    install_packages postgresql
    as_root rm "$setting"
    find_postgres || die "PostgreSQL was installed, but its initdb cannot be found"
}

# PostgreSQL refuses to run as root.
run_postgres_program() (
    cd "$postgres_dir" || exit
    if ((EUID == 0)); then
        exec setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups "$postgres_bin/$1" "${@:2}"
    fi
    exec "$postgres_bin/$1" "${@:2}"
)

# Exports the superuser's URL as SEEDCADE_TEST_POSTGRES.
start_postgres() {
    local password port
    # Not under TMPDIR, which "nobody" may be unable to enter.
    postgres_dir=$(mktemp -d /tmp/seedcade-postgres.XXXXXX)
    password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
    echo "$password" >"$postgres_dir/password"
    ((EUID != 0)) || chown -R nobody "$postgres_dir"
    run_postgres_program initdb --pgdata data --username postgres --pwfile password --auth scram-sha-256 \
        --encoding UTF8 --locale C --no-sync >/dev/null

    # PostgreSQL cannot choose a port itself, so try a few below those that the system hands out.
    for _ in 1 2 3 4 5; do
        port=$((20000 + RANDOM % 10000))
        if run_postgres_program pg_ctl start --pgdata data --log log --silent --options \
            "-c listen_addresses=127.0.0.1 -c port=$port -c unix_socket_directories= -c fsync=off"; then
            export SEEDCADE_TEST_POSTGRES=postgres://postgres:$password@127.0.0.1:$port/postgres
            return
        fi
    done
    die "PostgreSQL did not start: $(cat "$postgres_dir/log")"
}

# control_postgres stop|restart, for a program that this script runs. A restart also starts a stopped one.
control_postgres() {
    run_postgres_program pg_ctl "$1" --pgdata data --log log --mode fast --silent 2>/dev/null
}

need_database() {
    [[ -z $postgres_dir ]] || return 0
    need_postgres
    start_postgres
    export postgres_bin postgres_dir
    export -f control_postgres run_postgres_program
}

stop_postgres() {
    [[ -n $postgres_dir ]] || return 0
    if [[ -e $postgres_dir/data/postmaster.pid ]]; then
        run_postgres_program pg_ctl stop --pgdata data --mode immediate --silent
    fi
    rm -rf "$postgres_dir"
}
