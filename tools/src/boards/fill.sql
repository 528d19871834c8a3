-- Made-up players, matches and two boards. This runs on both databases. The ids are scattered, as real ones
-- are.

CREATE TEMPORARY TABLE numbers AS
WITH RECURSIVE counted (n) AS (
    SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM counted WHERE n < :players OR n < :matches
)
SELECT n, 1000000000000000 + n * 2654435761 % 4294967296 AS digits FROM counted;

INSERT INTO players (id, name, name_key, search_key, skeleton, program, created_ms)
SELECT 'p_' || digits, 'Guest ' || n, key, key, key, 0, n
FROM (SELECT n, digits, CAST('guest ' || n AS :bytes) AS key FROM numbers WHERE n <= :players) AS keyed;

-- Player 1, the veteran, is in every tenth match. Those are rated matches of Acorn and unrated runs of Hoshi.
-- The veteran's few other matches are among the oldest, and so are all matches of Stance. A filter that has
-- no index must therefore scan nearly everything to find them.
CREATE TEMPORARY TABLE played AS
SELECT n, 'm_' || digits AS id,
       CASE WHEN n % 20 = 0 THEN 'hoshi' WHEN n % 10 = 0 THEN 'acorn' WHEN n BETWEEN 100 AND 200 THEN 'stance'
            ELSE 'five-point-five' END AS game,
       CASE WHEN n % 10 = 0 OR n < 100 THEN 1 ELSE 2 + n * 7919 % (:players / 2 - 1) END AS winner,
       :players / 2 + 1 + n * 104729 % (:players / 2) AS loser
FROM numbers WHERE n <= :matches;

INSERT INTO matches (id, game, revision, seed, settings, ticks, ended_ms)
SELECT id, game, 1, '1', '{}', 9000, 1000 * n FROM played;

INSERT INTO standings (match_id, seat, player_id, place, score, stats, rating, rating_change, sequence, game, ended_ms)
SELECT id, seat, 'p_' || (1000000000000000 + (winner + seat * (loser - winner)) * 2654435761 % 4294967296),
       seat + 1, 100, '{}', CASE WHEN game <> 'hoshi' THEN 1000 END, CASE WHEN game <> 'hoshi' THEN 0 END,
       n, game, 1000 * n
FROM played CROSS JOIN (SELECT 0 AS seat UNION ALL SELECT 1) AS seats;

INSERT INTO replays (match_id, file) SELECT id, CAST(id AS :bytes) FROM played;

INSERT INTO careers (player_id, game, played, first_places, ticks, stats, mu, sigma)
SELECT id, 'five-point-five', 1, 1, 9000, '{}', 25, 8 FROM players;

INSERT INTO boards (id, series, first_day, total) VALUES
(938653452077953378, 'five-point-five/score/people/all', '1970-01-01', :players),
(4847841829430708914, 'five-point-five/rating/people/all', '1970-01-01', :players);

-- The values are chosen so that many of them tie.
INSERT INTO board_entries (player_id, board_id, minus_value, at_ms, match_id, played)
SELECT 'p_' || digits, boards.id, -10 * (digits % 499 + n % 503), digits % 1000000007,
       (SELECT id FROM played WHERE n = 1), 1
FROM numbers CROSS JOIN boards WHERE n <= :players;
