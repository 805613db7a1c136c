-- A server's noticeboard, under the server's id.
CREATE TABLE noticeboards (
    id        INTEGER PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    guild_id  INTEGER AS (id),
    since     TEXT,                          -- the month in which it went up; NULL once it is down
    revision  INTEGER NOT NULL DEFAULT 1,
    delivered INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE noticeboard_addresses (
    noticeboard_id INTEGER PRIMARY KEY REFERENCES noticeboards ON DELETE CASCADE,
    origin_id      INTEGER NOT NULL,
    channel_id     INTEGER NOT NULL,
    language       TEXT,
    lost_at        REAL,
    text_only      TEXT    NOT NULL DEFAULT '[]'
);

CREATE TABLE noticeboard_posts (
    noticeboard_id INTEGER NOT NULL REFERENCES noticeboards ON DELETE CASCADE,
    audience       INTEGER NOT NULL,
    name           TEXT    NOT NULL,
    channel_id     INTEGER NOT NULL,
    message_id     INTEGER NOT NULL,
    shows          TEXT    NOT NULL,
    PRIMARY KEY (noticeboard_id, audience, name)
) WITHOUT ROWID;
CREATE INDEX noticeboard_posts_message ON noticeboard_posts (message_id);
