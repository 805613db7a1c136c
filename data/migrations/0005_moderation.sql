ALTER TABLE servers ADD COLUMN log_channel_id INTEGER;

-- Players whom an admin keeps off a server's leaderboards. Their results stay as they are.
CREATE TABLE bars (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
