-- What is kept of a deleted player, so that a match that they were in can still rate their rivals.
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

-- A rating history must be in the order in which its matches were rated. `ended_ms` usually gives that order.
-- If it does not, because the clock stepped back or a result came late, this column takes its place.
-- Otherwise it is null.
ALTER TABLE standings ADD COLUMN rated_ms BIGINT;

CREATE INDEX standings_of_player_in_game ON standings (player_id, game, ended_ms, match_id);
CREATE INDEX ratings_of_player ON standings (player_id, COALESCE(rated_ms, ended_ms), match_id)
WHERE rating IS NOT NULL;
CREATE INDEX ratings_of_player_in_game ON standings (player_id, game, COALESCE(rated_ms, ended_ms), match_id)
WHERE rating IS NOT NULL;

-- The log of each running match. It is stored in parts, so that a checkpoint writes only what is new.
CREATE TABLE room_logs (
    room_id BIGINT NOT NULL,
    -- How many bytes of the log come before this part.
    start BIGINT NOT NULL,
    bytes BYTEA NOT NULL,
    PRIMARY KEY (room_id, start)
);

-- This has one row, which a server changes to find out whether it can write.
CREATE TABLE write_check (
    id BIGINT PRIMARY KEY,
    checks BIGINT NOT NULL
);

-- `search_key` is the name without its accents, and `skeleton` is the same for names that look alike. Making
-- them needs Unicode's tables, so a server fills in the null ones when it starts.
ALTER TABLE players ADD COLUMN search_key BYTEA;
ALTER TABLE players ADD COLUMN skeleton BYTEA;

CREATE INDEX players_by_search_key ON players (search_key, name_key);
CREATE INDEX players_by_skeleton ON players (skeleton);

-- Finds the newest revision of a game that has been played. Matches of revision 1 are left out, so this starts empty.
CREATE INDEX matches_of_later_revisions ON matches (game, revision) WHERE revision > 1;
