#!/bin/sh
# What `docker compose run --rm backup` and `docker compose run --rm restore` run, in PostgreSQL's image.
# Usage: backup.sh backup|restore FILE
set -eu

action=$1
file=$2
export PGHOST=database PGUSER=seedcade PGPASSWORD="$POSTGRES_PASSWORD" PGOPTIONS='-c client_min_messages=warning'

fail() {
    echo "error: $1 Nothing was changed." >&2
    exit 1
}

# sql DATABASE STATEMENTS runs them as one transaction.
sql() { psql --no-psqlrc --quiet --tuples-only --no-align --dbname "$1" --command "$2"; }

# Other programs have a table of migrations too, but not with Seedcade's first.
is_seedcade() {
    [ "$(sql "$1" 'SELECT description FROM _sqlx_migrations WHERE version = 1' 2>/dev/null)" = 'players matches boards' ]
}

back_up() {
    is_seedcade seedcade || fail "the database is empty, because the server has never used it."
    # An earlier backup is replaced only by a complete one.
    draft=$(mktemp "$file.XXXXXX") || fail "$file cannot be written."
    trap 'rm -f "$draft"' EXIT
    pg_dump --format custom --file "$draft" seedcade || fail "the backup failed."
    # This runs as root, but the file is for the folder's owner. Windows folders have no such owner.
    chown --reference . "$draft" 2>/dev/null || true
    mv --no-target-directory "$draft" "$file"
    echo "Saved $file."
}

# Only a whole restore proves a file, so it goes into a second database, which then takes the first one's name.
restore() {
    [ -f "$file" ] || fail "there is no $file beside docker-compose.yml."
    drop_spares
    trap drop_spares EXIT
    createdb --template template0 seedcade_incoming
    pg_restore --single-transaction --no-owner --no-privileges --dbname seedcade_incoming "$file" ||
        fail "$file cannot be restored, for the reason above. It may be damaged or incomplete."
    is_seedcade seedcade_incoming || fail "$file is not a backup of Seedcade."
    sql postgres 'ALTER DATABASE seedcade RENAME TO seedcade_outgoing; ALTER DATABASE seedcade_incoming RENAME TO seedcade' ||
        fail "the database cannot be replaced. Stop the server first."
    echo "Restored $file."
}

drop_spares() {
    dropdb --if-exists --force seedcade_incoming
    dropdb --if-exists --force seedcade_outgoing
}

[ -z "${SEEDCADE_DATABASE_URL:-}${DATABASE_URL:-}" ] ||
    fail "this is only for the bundled database, and .env names another. Use pg_dump and pg_restore on that one."
# A full path would be inside this container, which is deleted afterwards.
case $file in /* | ../* | *\\*) fail "name a file in the folder of docker-compose.yml, such as seedcade.dump." ;; esac
sql postgres '' || fail "the database cannot be reached. Start it with 'docker compose up -d --wait database'."
case $action in
    backup) back_up ;;
    restore) restore ;;
esac
