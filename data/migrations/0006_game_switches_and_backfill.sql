-- JSON: the names of the games' own preferences that are on, so that a new one needs no column.
ALTER TABLE players ADD COLUMN game_switches TEXT NOT NULL DEFAULT '[]';
UPDATE players SET game_switches = '["confirm"]' WHERE confirm;
ALTER TABLE players DROP COLUMN confirm;

-- Only the rules can work out what a match from schema 1 lacks, so the host is asked to.
INSERT INTO timers (event, key, calendar, due_at)
SELECT 'backfill', id, 0, 0 FROM matches WHERE awaited IS NULL ORDER BY id DESC LIMIT 1;
