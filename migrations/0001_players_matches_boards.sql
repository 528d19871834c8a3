-- Runs unchanged on PostgreSQL and SQLite. Times are milliseconds since 1970, UTC.

CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    -- The name without case or compatibility forms.
    name_key TEXT NOT NULL UNIQUE,
    created_ms BIGINT NOT NULL
);

CREATE TABLE tokens (
    -- SHA-256, in hexadecimal. The token itself is never stored.
    hash TEXT PRIMARY KEY,
    player_id TEXT NOT NULL REFERENCES players (id)
);

CREATE TABLE matches (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    revision BIGINT NOT NULL,
    seed TEXT NOT NULL,
    -- A JSON object.
    settings TEXT NOT NULL,
    ticks BIGINT NOT NULL,
    ended_ms BIGINT NOT NULL,
    -- Why the match does not count; null if it does.
    unranked TEXT,
    replay BYTEA NOT NULL
);

CREATE TABLE standings (
    match_id TEXT NOT NULL REFERENCES matches (id),
    seat BIGINT NOT NULL,
    player_id TEXT REFERENCES players (id),
    bot TEXT,
    place BIGINT NOT NULL,
    score BIGINT NOT NULL,
    -- A JSON object.
    stats TEXT NOT NULL,
    PRIMARY KEY (match_id, seat)
);

CREATE TABLE boards (
    -- game/board/period
    id TEXT PRIMARY KEY,
    -- Kept up to date, so that no request counts the entries.
    total BIGINT NOT NULL
);

CREATE TABLE board_entries (
    board_id TEXT NOT NULL REFERENCES boards (id),
    player_id TEXT NOT NULL REFERENCES players (id),
    -- The value negated, so that rank order ascends in every column and one row comparison pages it.
    minus_value BIGINT NOT NULL,
    -- When, and in which match, the value was first reached.
    at_ms BIGINT NOT NULL,
    match_id TEXT NOT NULL REFERENCES matches (id),
    played BIGINT NOT NULL,
    PRIMARY KEY (board_id, player_id)
);

CREATE INDEX board_order ON board_entries (board_id, minus_value, at_ms, player_id);
