-- A database's id tells its backups from another's. An earlier backup has none, but has the same
-- first match.
INSERT INTO facts VALUES ('id', coalesce(
    (SELECT name || id FROM matches ORDER BY id LIMIT 1), hex(randomblob(16))
));

ALTER TABLE erasures ADD COLUMN asked_at REAL NOT NULL DEFAULT 0;

-- The list of deletions takes over from these.
DROP TABLE erased_attempts;
DELETE FROM timers WHERE event = 'traces';

-- A large file was never written afresh after a deletion.
REPLACE INTO timers (event, key, calendar, due_at)
SELECT 'scrub', 0, 0, 0 WHERE EXISTS (SELECT 1 FROM players UNION ALL SELECT 1 FROM seats);

-- What only the rules can work out is filled in before the database is used.
DELETE FROM timers WHERE event = 'backfill';
INSERT INTO facts SELECT 'unfilled', 'yes' FROM matches WHERE awaited IS NULL LIMIT 1;

-- A restore left a note for the next start, which holds unless somebody has moved since.
CREATE TEMP TABLE note AS
SELECT value AS body FROM facts
WHERE name = 'restored' AND json_extract(value, '$.moves') = (SELECT count(*) FROM moves);

INSERT OR IGNORE INTO erasures (user_id, anonymous_id)
SELECT user_id, -1 - abs(random() >> 1) FROM note, json_each(body, '$.erased') CROSS JOIN seats
ON (match_id, seat) = (json_extract(value, '$[0]'), json_extract(value, '$[1]'))
WHERE user_id > 0;
REPLACE INTO timers (event, key, calendar, due_at) SELECT 'erase', user_id, 0, 0 FROM erasures;

CREATE TEMP TABLE exposed AS
SELECT id, guild_id, game_name FROM matches
WHERE uncounted IS NULL AND name IN (SELECT value FROM note, json_each(body, '$.exposed'));
UPDATE matches SET uncounted = 'restored' WHERE id IN (SELECT id FROM exposed);
UPDATE standings SET points = points - (
    SELECT coalesce(sum(credits.points), 0) FROM exposed CROSS JOIN credits ON match_id = id
    WHERE (exposed.guild_id, exposed.game_name, credits.user_id)
        = (standings.guild_id, standings.game_name, standings.user_id)
    AND period IN (month, 'all')
) WHERE guild_id IN (SELECT guild_id FROM exposed);
DELETE FROM standings WHERE points = 0 AND played = 0 AND guild_id IN (SELECT guild_id FROM exposed);
DELETE FROM credits WHERE match_id IN (SELECT id FROM exposed);

DROP TABLE note;
DROP TABLE exposed;
DELETE FROM facts WHERE name = 'restored';
