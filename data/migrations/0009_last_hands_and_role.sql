-- The hand that each player last opened in a channel, so that a typed move goes to no other match.
CREATE TABLE last_hands (
    user_id    INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,             -- 0 for their DM
    game_name  TEXT    NOT NULL,
    match_id   INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    opened_at  REAL    NOT NULL,
    PRIMARY KEY (user_id, channel_id, game_name)
) WITHOUT ROWID;
CREATE INDEX last_hands_match ON last_hands (match_id);

-- The role that open challenges and new tournaments mention.
ALTER TABLE servers   ADD COLUMN role_id           INTEGER;
ALTER TABLE servers   ADD COLUMN role_mentioned_at REAL;
ALTER TABLE addresses ADD COLUMN role_id           INTEGER;
