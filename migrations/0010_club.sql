-- An invite stays after it has ended, so that the admin can see whom it let in.
CREATE TABLE invites (
    id TEXT PRIMARY KEY,
    -- SHA-256 of the code, in hexadecimal. The code itself is never stored.
    hash TEXT NOT NULL UNIQUE,
    name TEXT,
    uses BIGINT NOT NULL,
    used BIGINT NOT NULL,
    created_ms BIGINT NOT NULL,
    expires_ms BIGINT NOT NULL,
    revoked_ms BIGINT
);

CREATE INDEX invites_by_time ON invites (created_ms, id);

CREATE TABLE read_keys (
    id TEXT PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    created_ms BIGINT NOT NULL
);

-- SHA-256 of the page key that goes with the token, once that has been asked for.
ALTER TABLE tokens ADD COLUMN page_key_hash TEXT;

CREATE INDEX tokens_by_page_key ON tokens (page_key_hash) WHERE page_key_hash IS NOT NULL;

-- The invite that let the player in, or else the room whose link did and that room's host.
ALTER TABLE players ADD COLUMN invite_id TEXT;
ALTER TABLE players ADD COLUMN invite_room TEXT;
ALTER TABLE players ADD COLUMN inviter_id TEXT;

-- Null unless only the admin may change the name.
ALTER TABLE players ADD COLUMN name_locked_ms BIGINT;

CREATE INDEX players_by_time ON players (created_ms, id);
CREATE INDEX players_by_ban ON players (banned_ms, id) WHERE banned_ms IS NOT NULL;
CREATE INDEX players_of_invite ON players (invite_id, created_ms, id) WHERE invite_id IS NOT NULL;

-- A player's download has the events that name them.
CREATE INDEX events_of_player ON events (player_id, number) WHERE player_id IS NOT NULL;

CREATE TABLE admin_log (
    number BIGINT PRIMARY KEY,
    at_ms BIGINT NOT NULL,
    action TEXT NOT NULL,
    -- The id or the code of what was acted on.
    subject TEXT NOT NULL,
    -- A name. It is cleared if its subject is a player who is deleted.
    note TEXT
);

-- 1 if the task is postponed because a server is doing it in steps, and not because it has failed.
ALTER TABLE backlog ADD COLUMN under_way BIGINT NOT NULL DEFAULT 0;

-- Why the webhook's next event has not been accepted yet, if it has been tried.
ALTER TABLE webhook ADD COLUMN failure TEXT;
