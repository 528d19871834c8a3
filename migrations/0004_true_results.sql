-- What stays of a deleted player, so that a match that they were in is still rated against them.
CREATE TABLE deleted_players (
    id TEXT PRIMARY KEY,
    program BIGINT NOT NULL
);

CREATE TABLE deleted_skills (
    player_id TEXT NOT NULL REFERENCES deleted_players (id),
    game TEXT NOT NULL,
    mu DOUBLE PRECISION NOT NULL,
    sigma DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (player_id, game)
);

-- A rating history is in the order in which its matches were rated. Where `ended_ms` would not give that order,
-- because the clock stepped back or a result came late, this takes its place. Otherwise it is null.
ALTER TABLE standings ADD COLUMN rated_ms BIGINT;

CREATE INDEX standings_of_player_in_game ON standings (player_id, game, ended_ms, match_id);
CREATE INDEX ratings_of_player ON standings (player_id, COALESCE(rated_ms, ended_ms), match_id)
WHERE rating IS NOT NULL;
CREATE INDEX ratings_of_player_in_game ON standings (player_id, game, COALESCE(rated_ms, ended_ms), match_id)
WHERE rating IS NOT NULL;

-- The log of each running match in parts, so that a checkpoint writes only what is new.
CREATE TABLE room_logs (
    room_id BIGINT NOT NULL,
    -- How many bytes of the log come before this part.
    start BIGINT NOT NULL,
    bytes BYTEA NOT NULL,
    PRIMARY KEY (room_id, start)
);

-- One row, which a server changes to learn whether it can write.
CREATE TABLE write_check (
    id BIGINT PRIMARY KEY,
    checks BIGINT NOT NULL
);

-- The name without its accents, for searching, and the name as it looks, for finding its look-alikes.
-- They need Unicode's tables, so a starting server fills in those that are null.
ALTER TABLE players ADD COLUMN search_key BYTEA;
ALTER TABLE players ADD COLUMN skeleton BYTEA;

CREATE INDEX players_by_search_key ON players (search_key, name_key);
CREATE INDEX players_by_skeleton ON players (skeleton);
