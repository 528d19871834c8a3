-- Every server that has opened this database.
CREATE TABLE servers (
    id TEXT PRIMARY KEY
);

-- Live rooms, so that they outlive their process.
CREATE TABLE rooms (
    id BIGINT PRIMARY KEY,
    server TEXT NOT NULL,
    -- 1 once that server has stopped cleanly, when a new one may take its place; else 0.
    released BIGINT NOT NULL DEFAULT 0,
    saved_ms BIGINT NOT NULL,
    whole BYTEA NOT NULL
);

-- Apart from `rooms`, so that the write of each second is small.
CREATE TABLE room_tails (
    room_id BIGINT PRIMARY KEY,
    -- What the match has added to its log since `whole`.
    tail BYTEA NOT NULL
);

-- Null unless the host has banned the player.
ALTER TABLE players ADD COLUMN banned_ms BIGINT;
