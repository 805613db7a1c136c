ALTER TABLE matches ADD COLUMN bank INTEGER;  -- each player's seconds for the whole match
ALTER TABLE matches ADD COLUMN checked_in TEXT NOT NULL DEFAULT '[]';  -- JSON: seats that came to wait for the starter
ALTER TABLE matches ADD COLUMN adjourned INTEGER NOT NULL DEFAULT 0;  -- by an organiser's removal

ALTER TABLE listings ADD COLUMN voided INTEGER NOT NULL DEFAULT 0;  -- by this server's admin

ALTER TABLE tournaments RENAME COLUMN round_seconds TO bank;
ALTER TABLE tournaments RENAME COLUMN ends_at TO lapses_at;
ALTER TABLE tournaments RENAME COLUMN warned TO reminded;
ALTER TABLE tournaments ADD COLUMN reminds_at REAL;  -- Unix time
ALTER TABLE tournaments ADD COLUMN old_scoring INTEGER NOT NULL DEFAULT 0;  -- it ended under 1.1
ALTER TABLE tournaments ADD COLUMN paused_until REAL NOT NULL DEFAULT 0;  -- no round ends before
UPDATE tournaments SET
    bank = CASE pace WHEN 'live' THEN 900 WHEN 'relaxed' THEN 12 * 86400 ELSE 24 * 86400 END
        * iif(json_extract(options, '$.length') = 'match', 3, 1),
    reminds_at = starts_at - iif(pace = 'live', 900, 86400),
    reminded = 0,
    old_scoring = stage NOT IN ('sign-up', 'running');
UPDATE timers SET calendar = 0, due_at = 0 WHERE event = 'tournament';

-- Matches in play begin with full banks, so that no deadline comes sooner than it was shown.
UPDATE matches SET used = NULL, delivered = 0, bank = (
    SELECT tournaments.bank FROM pairings JOIN tournaments ON tournaments.id = tournament_id
    WHERE match_id = matches.id
) WHERE status = 'running' AND id IN (SELECT match_id FROM pairings);

ALTER TABLE pairings ADD COLUMN unplayed INTEGER NOT NULL DEFAULT 0;  -- settled before both had moved
ALTER TABLE pairings ADD COLUMN original_decision TEXT;  -- with the next two, what was corrected
ALTER TABLE pairings ADD COLUMN original_winner INTEGER;
ALTER TABLE pairings ADD COLUMN original_margin INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pairings ADD COLUMN adjourned INTEGER NOT NULL DEFAULT 0;  -- as its match is
UPDATE pairings SET unplayed = 1 WHERE decision IN ('forfeit', 'corrected') AND 2 > (
    SELECT count(DISTINCT seat) FROM moves
    WHERE moves.match_id = pairings.match_id AND mover = 'player' AND move != 'resign'
);

ALTER TABLE entrants ADD COLUMN before_removal TEXT NOT NULL DEFAULT 'in';
ALTER TABLE entrants ADD COLUMN showed_up INTEGER NOT NULL DEFAULT 0;
-- Waiting was not recorded, so whoever has already won their last round is taken to have come.
UPDATE entrants SET showed_up = 1 WHERE EXISTS (
    SELECT 1 FROM pairings JOIN tournaments ON tournaments.id = pairings.tournament_id
    WHERE pairings.tournament_id = entrants.tournament_id AND entrants.number IN (first, second)
    AND (pairings.round = rounds AND winner = entrants.number OR EXISTS (
        SELECT 1 FROM seats JOIN moves USING (match_id, seat)
        WHERE match_id = pairings.match_id AND user_id = entrants.user_id
        AND mover = 'player' AND move != 'resign'
    ))
);
