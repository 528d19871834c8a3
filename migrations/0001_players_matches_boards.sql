-- Runs unchanged on PostgreSQL and SQLite. Times are milliseconds since 1970, UTC.

CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    -- The name without case or compatibility forms. As bytes, it sorts alike under every collation.
    name_key BYTEA NOT NULL UNIQUE,
    -- 1 if it declared itself a program, else 0.
    program BIGINT NOT NULL,
    created_ms BIGINT NOT NULL,
    -- SHA-256 of the recovery code, in hexadecimal.
    recovery_hash TEXT UNIQUE
);

CREATE TABLE tokens (
    -- SHA-256, in hexadecimal. The token itself is never stored.
    hash TEXT PRIMARY KEY,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    created_ms BIGINT NOT NULL
);

CREATE INDEX tokens_of_player ON tokens (player_id);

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
    unranked TEXT
);

CREATE INDEX matches_by_time ON matches (ended_ms, id);
CREATE INDEX matches_of_game ON matches (game, ended_ms, id);

CREATE TABLE replays (
    match_id TEXT PRIMARY KEY REFERENCES matches (id),
    file BYTEA NOT NULL
);

CREATE TABLE standings (
    match_id TEXT NOT NULL REFERENCES matches (id),
    seat BIGINT NOT NULL,
    -- Outlives the player, as it does in the replay.
    player_id TEXT,
    bot TEXT,
    place BIGINT NOT NULL,
    score BIGINT NOT NULL,
    -- A JSON object.
    stats TEXT NOT NULL,
    -- Null unless the match was rated for this player.
    rating BIGINT,
    rating_change BIGINT,
    -- How many matches of this game the player had before: the order in which they were rated.
    sequence BIGINT,
    -- Copied from the match, so that a player's history is one index scan.
    game TEXT NOT NULL,
    ended_ms BIGINT NOT NULL,
    PRIMARY KEY (match_id, seat)
);

CREATE INDEX standings_of_player ON standings (player_id, ended_ms, match_id);

-- What a player's matches of one game add up to.
CREATE TABLE careers (
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    game TEXT NOT NULL,
    played BIGINT NOT NULL,
    first_places BIGINT NOT NULL,
    ticks BIGINT NOT NULL,
    -- A JSON object.
    stats TEXT NOT NULL,
    -- Weng-Lin's estimate of skill, and its uncertainty.
    mu DOUBLE PRECISION NOT NULL,
    sigma DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (player_id, game)
);

CREATE TABLE boards (
    -- A hash of the next two, so that finding a board takes no query and its index stays small.
    id BIGINT PRIMARY KEY,
    -- game/board/who/period
    series TEXT NOT NULL,
    -- As 2026-01-31.
    first_day TEXT NOT NULL,
    -- Kept up to date, so that no request counts the entries.
    total BIGINT NOT NULL,
    UNIQUE (series, first_day)
);

CREATE TABLE board_entries (
    player_id TEXT NOT NULL REFERENCES players (id),
    board_id BIGINT NOT NULL,
    -- The value negated, so that rank order ascends in every column and one row comparison pages it.
    minus_value BIGINT NOT NULL,
    -- When, and in which match, the value was reached.
    at_ms BIGINT NOT NULL,
    match_id TEXT NOT NULL REFERENCES matches (id),
    played BIGINT NOT NULL,
    PRIMARY KEY (player_id, board_id)
);

CREATE INDEX board_order ON board_entries (board_id, minus_value, at_ms, player_id);
