-- Times are Unix seconds. A negative user id stands for someone who erased their data.

CREATE TABLE matches (
    id           INTEGER PRIMARY KEY,
    name         TEXT    NOT NULL UNIQUE,
    game_name    TEXT    NOT NULL,
    rules        INTEGER NOT NULL,
    options      TEXT    NOT NULL,           -- JSON
    seed         BLOB    NOT NULL,
    pace         TEXT    NOT NULL,
    status       TEXT    NOT NULL,
    guild_id     INTEGER,                    -- NULL in a DM
    origin_id    INTEGER NOT NULL,           -- the channel it was opened in
    channel_id   INTEGER NOT NULL,           -- the channel its table is in
    wants_thread INTEGER NOT NULL,
    lost_at      REAL,                       -- when the table's channel last refused the bot
    invited_id   INTEGER,
    pings        INTEGER NOT NULL,
    computers    INTEGER NOT NULL,
    level        TEXT    NOT NULL,
    rematch_of   INTEGER REFERENCES matches ON DELETE SET NULL,
    created_at   REAL    NOT NULL,
    turn_at      REAL    NOT NULL,           -- when the present wait began, or the match ended
    stage        INTEGER NOT NULL,
    due_at       REAL,                       -- when the clock must next look at it
    voided       INTEGER NOT NULL,
    finish       INTEGER UNIQUE,             -- counts matches in the order they finished
    revision     INTEGER NOT NULL,
    delivered    INTEGER NOT NULL DEFAULT 0  -- the revision that its messages show
);
CREATE INDEX matches_due ON matches (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX matches_undelivered ON matches (id) WHERE delivered < revision;
CREATE INDEX matches_lost ON matches (guild_id) WHERE lost_at IS NOT NULL;
CREATE INDEX matches_guild ON matches (guild_id, finish);
CREATE INDEX matches_invited ON matches (invited_id, created_at) WHERE invited_id IS NOT NULL;
CREATE INDEX matches_rematch ON matches (rematch_of) WHERE rematch_of IS NOT NULL;

CREATE TABLE seats (
    match_id  INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat      INTEGER NOT NULL,
    user_id   INTEGER,                       -- NULL for a computer
    name      TEXT    NOT NULL,
    alias     TEXT,
    alerted   INTEGER NOT NULL,              -- the last alert of this turn
    nudge     INTEGER NOT NULL,              -- the alert that is still unanswered
    dm_closed INTEGER NOT NULL,
    open      INTEGER NOT NULL,              -- the match is a lobby or running
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_user ON seats (user_id, open, match_id);

-- The key refuses a second move at the same place in a log.
CREATE TABLE moves (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    seat     INTEGER,
    move     TEXT    NOT NULL,
    mover    TEXT    NOT NULL,
    made_at  REAL    NOT NULL,
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;

CREATE TABLE posts (
    match_id   INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    audience   INTEGER NOT NULL,             -- a seat's DM, or -1 for the channel
    name       TEXT    NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    shows      TEXT    NOT NULL,             -- a digest of its content
    PRIMARY KEY (match_id, audience, name)
) WITHOUT ROWID;
CREATE INDEX posts_message ON posts (message_id);

CREATE TABLE players (
    id            INTEGER PRIMARY KEY,
    dms           INTEGER NOT NULL DEFAULT 1,
    nudges        INTEGER NOT NULL DEFAULT 1,
    routine       INTEGER NOT NULL DEFAULT 1,
    dm_channel_id INTEGER
);

CREATE TABLE servers (
    id       INTEGER PRIMARY KEY,
    channels TEXT    NOT NULL DEFAULT '[]',  -- JSON; empty means anywhere
    threads  INTEGER NOT NULL DEFAULT 0,
    pace     TEXT,
    left_at  REAL
);

CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- The tables below can be rebuilt from the ones above.

CREATE TABLE results (
    match_id  INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    user_id   INTEGER NOT NULL,
    guild_id  INTEGER NOT NULL,
    game_name TEXT    NOT NULL,
    finish    INTEGER NOT NULL,
    month     TEXT    NOT NULL,
    place     INTEGER NOT NULL,
    won       INTEGER NOT NULL,
    ranked    INTEGER NOT NULL,
    rated     INTEGER NOT NULL,
    feats     TEXT    NOT NULL,              -- JSON
    mu        REAL,                          -- from here on: the rating after a rated match
    sigma     REAL,
    rating    INTEGER,
    change    INTEGER,
    games     INTEGER,
    PRIMARY KEY (match_id, user_id)
) WITHOUT ROWID;
CREATE INDEX results_player ON results (user_id, guild_id, game_name, finish);
CREATE INDEX results_server ON results (guild_id, game_name, finish);

-- What each match added to the standings, so that voiding it can take exactly that away.
CREATE TABLE credits (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    month    TEXT    NOT NULL,
    points   INTEGER NOT NULL,
    wins     INTEGER NOT NULL,
    played   INTEGER NOT NULL,
    PRIMARY KEY (match_id, user_id, month)
) WITHOUT ROWID;

-- Running totals, so that a leaderboard never reads the matches behind it.
CREATE TABLE standings (
    guild_id  INTEGER NOT NULL,
    game_name TEXT    NOT NULL,
    period    TEXT    NOT NULL,              -- 'all' or YYYY-MM
    user_id   INTEGER NOT NULL,
    name      TEXT    NOT NULL,
    points    INTEGER NOT NULL,
    wins      INTEGER NOT NULL,
    played    INTEGER NOT NULL,
    rating    INTEGER,
    games     INTEGER,
    PRIMARY KEY (guild_id, game_name, period, user_id)
) WITHOUT ROWID;
CREATE INDEX standings_points ON standings (guild_id, game_name, period, points DESC, wins DESC);
CREATE INDEX standings_wins ON standings (guild_id, game_name, period, wins DESC, points DESC);
CREATE INDEX standings_rating ON standings (guild_id, game_name, period, rating DESC, wins DESC);
CREATE INDEX standings_user ON standings (user_id);
