-- The room in which a match was played, or null for a match from before that was recorded.
-- A later room can get the same code, so the room's random id is kept too.
ALTER TABLE matches ADD COLUMN room_code TEXT;
ALTER TABLE matches ADD COLUMN room_id BIGINT;

CREATE INDEX matches_of_room ON matches (room_code, ended_ms) WHERE room_code IS NOT NULL;
