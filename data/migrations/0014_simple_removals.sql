-- A removal forfeits. An adjourned match is running under a settled pairing, so it is closed.
INSERT OR REPLACE INTO timers (event, key, calendar, due_at)
SELECT DISTINCT 'tournament', tournament_id, 0, 0 FROM pairings WHERE playing AND decision NOT NULL;

-- A sign-up's times are all on the calendar.
UPDATE tournaments SET lapses_at = lapses_at + (SELECT behind FROM play_time);

ALTER TABLE matches DROP COLUMN adjourned;
ALTER TABLE matches DROP COLUMN checked_in;
ALTER TABLE tournaments DROP COLUMN paused_until;
ALTER TABLE tournaments ADD COLUMN restored INTEGER NOT NULL DEFAULT 0;

-- A correction becomes a ruling beside what happened. The oldest kept no original, so its winner
-- is read from its match. Its margin is stored nowhere.
UPDATE pairings SET original_winner = (
    SELECT entrants.number FROM matches JOIN seats ON seats.match_id = id JOIN entrants USING (user_id)
    WHERE id = pairings.match_id AND entrants.tournament_id = pairings.tournament_id
    AND json_extract(places, '$[' || seat || ']') = 1 AND uncounted IS NOT 'voided'
) WHERE decision = 'corrected' AND original_decision IS NULL;
UPDATE pairings SET original_decision = CASE
    WHEN original_winner IS NULL THEN 'void'
    WHEN match_id IN (SELECT match_id FROM moves WHERE move IN ('resign', 'timeout')) THEN 'forfeit'
    ELSE 'played'
END WHERE decision = 'corrected' AND original_decision IS NULL;

ALTER TABLE pairings ADD COLUMN ruling TEXT;
UPDATE pairings SET
    ruling = CASE winner WHEN first THEN 'first' WHEN second THEN 'second' ELSE 'nobody' END,
    decision = original_decision, winner = original_winner, margin = original_margin
WHERE decision = 'corrected';
UPDATE pairings SET decision = 'forfeit' WHERE decision = 'removal';
ALTER TABLE pairings DROP COLUMN original_decision;
ALTER TABLE pairings DROP COLUMN original_winner;
ALTER TABLE pairings DROP COLUMN original_margin;
ALTER TABLE pairings DROP COLUMN adjourned;

ALTER TABLE entrants ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
UPDATE entrants SET removed = 1, presence = before_removal WHERE presence = 'removed';
ALTER TABLE entrants DROP COLUMN before_removal;

-- A no-show has missed a deadline of their own. Finished tournaments keep the ones that they had.
ALTER TABLE entrants RENAME COLUMN dropped_in TO missed_round;
UPDATE entrants SET showed_up = 1, missed_round = 0
WHERE tournament_id IN (SELECT id FROM tournaments WHERE old_scoring);
UPDATE entrants SET missed_round = coalesce((
    SELECT max(pairings.round) FROM pairings JOIN tournaments ON id = pairings.tournament_id
    WHERE id = entrants.tournament_id AND (stage = 'finished' OR EXISTS (
        SELECT 1 FROM seats JOIN moves USING (match_id, seat)
        WHERE match_id = pairings.match_id AND user_id = entrants.user_id AND move = 'timeout'
    ))
), 0) WHERE NOT showed_up AND NOT missed_round;

-- Nobody is told of an old removal, and no role is called to a sign-up a second time.
INSERT INTO tournament_posts (tournament_id, audience, name, channel_id, message_id, shows)
SELECT tournament_id, number, 'removed-' || number, 0, 0, '' FROM entrants WHERE removed;
UPDATE tournament_addresses SET role_id = NULL;
