-- One row. Every day's levels come from this secret, so that they need no database at midnight.
CREATE TABLE daily_key (
    id BIGINT PRIMARY KEY,
    secret BYTEA NOT NULL
);

-- The day whose level the match was played on, as 2026-01-31; null unless it was a daily run.
ALTER TABLE matches ADD COLUMN daily TEXT;
