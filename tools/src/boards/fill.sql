-- Made-up players, matches, boards and a season. This runs on both databases. The ids are scattered, as real
-- ones are.

CREATE TEMPORARY TABLE numbers AS
WITH RECURSIVE counted (n) AS (
    SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM counted WHERE n < :players OR n < :matches
)
SELECT n, 1000000000000000 + n * 2654435761 % 4294967296 AS digits FROM counted ORDER BY digits;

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

INSERT INTO tallies (player_id, rival_id, season_id, game, wins, losses, draws)
SELECT 'p_' || (1000000000000000 + 2654435761), 'p_' || (1000000000000000 + loser * 2654435761 % 4294967296),
       '', game, COUNT(*), 0, 0
FROM played WHERE winner = 1 AND game <> 'hoshi' GROUP BY loser, game;

INSERT INTO events (number, at_ms, details)
SELECT n, :now_ms, '{"type":"match.saved","match":"' || id || '","game":"' || game || '"}' FROM played;

INSERT INTO seasons (id, name, first_day, last_day) VALUES (':season', 'Past', '1980-01-01', '1980-12-31');

CREATE TEMPORARY TABLE listed (id BIGINT, series TEXT, game TEXT, kind TEXT, size BIGINT, salt BIGINT);
INSERT INTO listed VALUES :boards;

INSERT INTO boards (id, series, first_day, total) SELECT id, series, '1970-01-01', size FROM listed;

-- The regulars have played every game, and the others only one.
INSERT INTO careers (player_id, game, played, first_places, ticks, stats, mu, sigma)
SELECT 'p_' || digits, 'five-point-five', 1, 1, 9000, '{}', 25, 8 FROM numbers WHERE n > :regulars AND n <= :players
UNION ALL SELECT 'p_' || digits, game, 1, 1, 9000, '{}', 15 + n % 20, 4
FROM numbers CROSS JOIN (SELECT DISTINCT game FROM listed) AS games WHERE n <= :regulars AND n <= :players;

-- The server tells a long history from this count.
UPDATE careers SET played = counted.matches
FROM (SELECT game, COUNT(*) AS matches FROM played WHERE winner = 1 GROUP BY game) AS counted
WHERE player_id = 'p_' || (1000000000000000 + 2654435761) AND careers.game = counted.game;

-- A thousand players share each score or rating, and nine in ten have one win. Each board has its own order, in
-- which the regulars are in the lower half. The rows go in by player, which is quickest for the primary key.
INSERT INTO board_entries (player_id, board_id, minus_value, at_ms, match_id, played, uncertainty, opponents)
SELECT 'p_' || digits, id,
       CASE WHEN kind <> 'wins' THEN -500 - (digits + salt * n) % CASE WHEN n <= :regulars THEN 499 ELSE 997 END
            WHEN n % 10 = 0 AND n > :regulars THEN -2 - n * salt % 47 ELSE -1 END,
       digits % 1000003 * (salt + 7919) % 1000000007, 'm_1000002654435761', 1,
       CASE WHEN kind = 'rating' THEN 150 END, CASE WHEN kind = 'rating' THEN 5 END
FROM numbers CROSS JOIN listed WHERE n <= size;
