-- The interaction that last used a hand, to tell which messages came after it.
ALTER TABLE last_hands ADD COLUMN interaction_id INTEGER NOT NULL DEFAULT 0;

-- The half-time alert (2) is gone. Whoever has had it still gets the one reminder.
UPDATE seats SET alerted = 1 WHERE alerted = 2;
UPDATE seats SET nudge = 0 WHERE nudge = 2;

-- A lobby that closed before its players were told of such things is not announced now.
UPDATE addresses SET settled = 1 WHERE match_id IN (
    SELECT id FROM matches WHERE status IN ('declined', 'withdrawn', 'expired')
);
