CREATE TABLE tournaments (
    id            INTEGER PRIMARY KEY,
    guild_id      INTEGER NOT NULL,
    channel_id    INTEGER NOT NULL,
    language      TEXT,                      -- that of whoever created it
    name          TEXT    NOT NULL,
    game_name     TEXT    NOT NULL,
    options       TEXT    NOT NULL,          -- JSON
    pace          TEXT    NOT NULL,
    round_seconds INTEGER NOT NULL,
    rounds        INTEGER,                   -- NULL until the field decides it
    starts_at     REAL,                      -- Unix time
    stage         TEXT    NOT NULL,
    round         INTEGER NOT NULL,
    ends_at       REAL    NOT NULL,          -- of the round, or of the sign-up, in play time
    warned        INTEGER NOT NULL,
    revision      INTEGER NOT NULL,
    delivered     INTEGER NOT NULL DEFAULT 0 -- the revision that its messages show
);
CREATE INDEX tournaments_guild ON tournaments (guild_id);

-- Their names are in `members`.
CREATE TABLE entrants (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number        INTEGER NOT NULL,
    user_id       INTEGER NOT NULL,
    presence      TEXT    NOT NULL,
    dropped_in    INTEGER NOT NULL,          -- the last round that they did not turn up to
    trophy        INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, number)
) WITHOUT ROWID;
CREATE INDEX entrants_user ON entrants (user_id);

CREATE TABLE pairings (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    round         INTEGER NOT NULL,
    first         INTEGER NOT NULL,          -- the entrant who starts
    second        INTEGER,                   -- NULL for a bye
    number        INTEGER NOT NULL,
    match_id      INTEGER UNIQUE,
    playing       INTEGER NOT NULL,          -- that match is running
    decision      TEXT,
    winner        INTEGER,
    margin        INTEGER NOT NULL,          -- the winner's
    PRIMARY KEY (tournament_id, number)
) WITHOUT ROWID;

CREATE TABLE tournament_posts (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    name          TEXT    NOT NULL,
    channel_id    INTEGER NOT NULL,          -- this and the next are 0 for what went by DM
    message_id    INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, name)
) WITHOUT ROWID;
CREATE INDEX tournament_posts_message ON tournament_posts (message_id);
