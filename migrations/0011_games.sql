-- What the boards need to know of each game, so that its matches still count rightly once it is not installed.
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    -- One of versus, score and team_score.
    contest TEXT NOT NULL,
    max_seats BIGINT NOT NULL,
    revision BIGINT NOT NULL
);
