ALTER TABLE servers ADD COLUMN log_channel_id INTEGER;

-- Players whom an admin keeps off a server's leaderboards. Their results stay as they are.
CREATE TABLE bars (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

-- Matches that an admin has voided in bulk, and whose turn has yet to come.
CREATE TABLE voidings (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE
);
