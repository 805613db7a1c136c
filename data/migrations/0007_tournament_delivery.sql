-- A tournament's messages are kept as a match's are.
CREATE TABLE tournament_addresses (
    tournament_id INTEGER PRIMARY KEY REFERENCES tournaments ON DELETE CASCADE,
    origin_id     INTEGER NOT NULL,
    channel_id    INTEGER NOT NULL,
    language      TEXT,
    public        INTEGER NOT NULL DEFAULT 1,
    pings         INTEGER NOT NULL DEFAULT 1,
    wants_thread  INTEGER NOT NULL DEFAULT 0,
    lost_at       REAL,
    closed_dms    TEXT    NOT NULL DEFAULT '[]',
    text_only     TEXT    NOT NULL DEFAULT '[]',
    settled       INTEGER NOT NULL DEFAULT 0,
    role_id       INTEGER
);
CREATE INDEX tournament_addresses_lost ON tournament_addresses (tournament_id)
    WHERE lost_at IS NOT NULL;
INSERT INTO tournament_addresses (tournament_id, origin_id, channel_id, language)
    SELECT id, channel_id, channel_id, language FROM tournaments;

ALTER TABLE tournament_posts RENAME TO earlier_posts;
CREATE TABLE tournament_posts (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    audience      INTEGER NOT NULL,
    name          TEXT    NOT NULL,
    channel_id    INTEGER NOT NULL,
    message_id    INTEGER NOT NULL,
    shows         TEXT    NOT NULL,
    PRIMARY KEY (tournament_id, audience, name)
) WITHOUT ROWID;
INSERT INTO tournament_posts
    SELECT tournament_id, -1, name, channel_id, message_id, '' FROM earlier_posts;
DROP TABLE earlier_posts;
CREATE INDEX tournament_posts_message ON tournament_posts (message_id);

UPDATE tournaments SET delivered = 0 WHERE stage IN ('sign-up', 'running');
