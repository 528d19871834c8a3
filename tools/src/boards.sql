-- Made-up players on two boards. Ids are scattered, as real ones are, and many values tie.

INSERT INTO players (id, name, name_key, program, created_ms)
SELECT 'p_' || left(md5(n::text), 16), 'Player ' || n, convert_to('player ' || n, 'UTF8'), 0, n
FROM generate_series(1, :players) AS n;

INSERT INTO matches (id, game, revision, seed, settings, ticks, ended_ms)
VALUES ('m_0000000000000001', 'five-point-five', 1, '1', '{}', 1, 1);

INSERT INTO boards (id, series, first_day, total)
SELECT ('x' || left(encode(sha256(convert_to(series || '/1970-01-01', 'UTF8')), 'hex'), 16))::bit(64)::bigint,
       series, '1970-01-01', :players
FROM unnest(ARRAY['five-point-five/score/people/all', 'five-point-five/rating/people/all']) AS series;

SELECT setseed(0);

INSERT INTO board_entries (player_id, board_id, minus_value, at_ms, match_id, played)
SELECT players.id, boards.id, -10 * floor(500 * (random() + random())), floor(random() * 1e10), 'm_0000000000000001', 1
FROM players, boards
ORDER BY created_ms;
