ALTER TABLE matches ADD COLUMN bank INTEGER;  -- each player's seconds for the whole match
ALTER TABLE matches ADD COLUMN checked_in TEXT NOT NULL DEFAULT '[]';  -- JSON: seats that came to wait for the starter

ALTER TABLE listings ADD COLUMN voided INTEGER NOT NULL DEFAULT 0;  -- by this server's admin
