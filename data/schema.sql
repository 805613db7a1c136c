-- The database as the migrations leave it. This file is for reading: a test holds it equal to them.
--
-- `turn_at`, `held_at` and most timers are in play time. Other times are Unix seconds.
-- A negative user id stands for someone who erased their data.

-- # Matches

-- A lobby, and the match that it becomes.
CREATE TABLE matches (
    id          INTEGER PRIMARY KEY,
    name        TEXT    NOT NULL UNIQUE,
    game_name   TEXT    NOT NULL,
    rules       INTEGER NOT NULL,
    options     TEXT    NOT NULL,                 -- JSON
    seed        BLOB    NOT NULL,
    pace        TEXT    NOT NULL,
    status      TEXT    NOT NULL,
    guild_id    INTEGER,                          -- NULL in a DM
    invited_id  INTEGER,
    computers   INTEGER NOT NULL,
    level       TEXT    NOT NULL,
    rematch_of  INTEGER REFERENCES matches ON DELETE SET NULL,
    created_at  REAL    NOT NULL,
    turn_at     REAL    NOT NULL,                 -- when the present wait began, or the match ended
    finish      INTEGER UNIQUE,                   -- counts matches in the order they finished
    revision    INTEGER NOT NULL,
    delivered   INTEGER NOT NULL DEFAULT 0,       -- the revision that its messages show
    source      TEXT    NOT NULL DEFAULT 'lobby', -- what seated it
    rated       INTEGER NOT NULL DEFAULT 1,       -- its players wanted it to count
    seated_at   REAL,
    extra       REAL    NOT NULL DEFAULT 0,       -- seconds given to this turn
    held_at     REAL,                             -- since when the clock is held
    overdue     INTEGER NOT NULL DEFAULT 0,
    used        TEXT,                             -- JSON: the seconds that each seat has used
    awaited     TEXT,                             -- JSON: seats to move
    gone        TEXT,                             -- JSON: seats that have left
    uncounted   TEXT,                             -- why it is in no standings
    places      TEXT,                             -- JSON: by seat, where 1 won
    rated_seats TEXT,                             -- JSON
    given_up    INTEGER NOT NULL DEFAULT 0,
    finished_at REAL,
    bank        INTEGER,                          -- each player's seconds for the match
    restored    INTEGER NOT NULL DEFAULT 0        -- its clock is held until a player acts
);
CREATE INDEX matches_undelivered ON matches (id) WHERE delivered < revision;
CREATE INDEX matches_guild ON matches (guild_id, finish);
CREATE INDEX matches_invited ON matches (invited_id, created_at) WHERE invited_id IS NOT NULL;
CREATE INDEX matches_rematch ON matches (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE INDEX matches_open ON matches (guild_id) WHERE status IN ('lobby', 'running');

CREATE TABLE seats (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat     INTEGER NOT NULL,
    user_id  INTEGER,                        -- NULL for a computer
    name     TEXT    NOT NULL,
    alias    TEXT,
    alerted  INTEGER NOT NULL,               -- `last_alert`: the last of this turn
    nudge    INTEGER NOT NULL,               -- `pending_alert`: the one still unanswered
    open     INTEGER NOT NULL,               -- the match is a lobby or running
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_user ON seats (user_id, open, match_id);

-- The log. Its key refuses a second move at the same place.
CREATE TABLE moves (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    seat     INTEGER,
    move     TEXT    NOT NULL,
    mover    TEXT    NOT NULL,
    made_at  REAL    NOT NULL,
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;

CREATE TABLE reviews (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    findings TEXT    NOT NULL                -- in a form that is the game's own
);

-- # People and servers

CREATE TABLE players (
    id            INTEGER PRIMARY KEY,
    dms           INTEGER NOT NULL DEFAULT 1,
    nudges        INTEGER NOT NULL DEFAULT 1,
    routine       INTEGER NOT NULL DEFAULT 1,
    dm_channel_id INTEGER,
    text_board    INTEGER NOT NULL DEFAULT 0,
    language      TEXT,                         -- the one that they chose
    locale        TEXT,                         -- the one that Discord last reported
    game_switches TEXT    NOT NULL DEFAULT '[]' -- JSON: the games' own preferences that are on
);

-- The name that each player was last seen with on a server.
CREATE TABLE members (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;

CREATE TABLE servers (
    id                INTEGER PRIMARY KEY,
    channels          TEXT    NOT NULL DEFAULT '[]', -- JSON; empty means anywhere
    threads           INTEGER NOT NULL DEFAULT 0,
    pace              TEXT,
    left_at           REAL,                          -- when the bot was removed
    language          TEXT,
    log_channel_id    INTEGER,
    role_id           INTEGER,                       -- mentioned by open challenges and sign-ups
    role_mentioned_at REAL
);

-- Players whom an admin keeps off a server's leaderboards. Their results stay as they are.
CREATE TABLE bars (
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

-- Each puzzle that a player has been set.
CREATE TABLE puzzles (
    user_id INTEGER NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    number  INTEGER NOT NULL,                -- from 0, and counting on when the puzzles come round again
    solved  INTEGER,                         -- whether the first try was right; NULL until there is one
    PRIMARY KEY (user_id, number)
) WITHOUT ROWID;

-- # Standings, which can be rebuilt from the matches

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
    match_id  INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    user_id   INTEGER NOT NULL,
    month     TEXT    NOT NULL,
    earned_at REAL    NOT NULL,
    points    INTEGER NOT NULL,
    wins      INTEGER NOT NULL,
    played    INTEGER NOT NULL,
    PRIMARY KEY (match_id, user_id, month, earned_at)
) WITHOUT ROWID;

-- Running totals, so that a leaderboard never reads the matches behind it.
CREATE TABLE standings (
    guild_id  INTEGER NOT NULL,
    game_name TEXT    NOT NULL,
    period    TEXT    NOT NULL,              -- 'all' or YYYY-MM
    user_id   INTEGER NOT NULL,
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

-- # Tournaments

CREATE TABLE tournaments (
    id          INTEGER PRIMARY KEY,
    guild_id    INTEGER NOT NULL,
    channel_id  INTEGER NOT NULL,
    language    TEXT,                        -- that of whoever created it
    name        TEXT    NOT NULL,
    game_name   TEXT    NOT NULL,
    options     TEXT    NOT NULL,            -- JSON
    pace        TEXT    NOT NULL,
    bank        INTEGER NOT NULL,
    rounds      INTEGER,                     -- NULL until the field decides it
    starts_at   REAL,                        -- Unix time
    stage       TEXT    NOT NULL,
    round       INTEGER NOT NULL,
    lapses_at   REAL    NOT NULL,
    reminded    INTEGER NOT NULL,
    revision    INTEGER NOT NULL,
    delivered   INTEGER NOT NULL DEFAULT 0,  -- the revision that its messages show
    reminds_at  REAL,                        -- Unix time
    old_scoring INTEGER NOT NULL DEFAULT 0,  -- unplayed rounds add nothing to Buchholz
    restored    INTEGER NOT NULL DEFAULT 0   -- from a backup, and nobody has acted since
);
CREATE INDEX tournaments_guild ON tournaments (guild_id);

-- Their names are in `members`.
CREATE TABLE entrants (
    tournament_id  INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number         INTEGER NOT NULL,
    user_id        INTEGER NOT NULL,
    presence       TEXT    NOT NULL,
    missed_round   INTEGER NOT NULL,         -- the last that they lost on time without a move
    trophy         INTEGER NOT NULL,
    showed_up      INTEGER NOT NULL DEFAULT 0,
    removed        INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (tournament_id, number)
) WITHOUT ROWID;
CREATE INDEX entrants_user ON entrants (user_id);

CREATE TABLE pairings (
    tournament_id     INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    round             INTEGER NOT NULL,
    first             INTEGER NOT NULL,           -- the entrant who starts
    second            INTEGER,                    -- NULL for a bye
    number            INTEGER NOT NULL,
    match_id          INTEGER UNIQUE,
    playing           INTEGER NOT NULL,           -- that match is running
    decision          TEXT,
    winner            INTEGER,
    margin            INTEGER NOT NULL,           -- the winner's
    unplayed          INTEGER NOT NULL DEFAULT 0, -- settled before both had moved
    ruling            TEXT,                       -- whom an organiser gave the point
    PRIMARY KEY (tournament_id, number)
) WITHOUT ROWID;

-- # The daily deal

-- A day is counted in whole UTC days since 1970.
CREATE TABLE deals (
    day  INTEGER PRIMARY KEY,
    seed BLOB    NOT NULL,
    par  INTEGER                             -- NULL until someone has finished
);

CREATE TABLE attempts (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    day      INTEGER NOT NULL REFERENCES deals,
    margin   INTEGER,                        -- NULL unless it was played to its end
    late     INTEGER NOT NULL DEFAULT 0,     -- it ended after its day did
    UNIQUE (user_id, day)
);
CREATE INDEX attempts_day ON attempts (day);

-- The servers' boards that an attempt stands on. The highest id is where its player last asked.
CREATE TABLE listings (
    id       INTEGER PRIMARY KEY,
    match_id INTEGER NOT NULL REFERENCES attempts ON DELETE CASCADE,
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day      INTEGER NOT NULL,
    voided   INTEGER NOT NULL DEFAULT 0,     -- by this server's admin
    UNIQUE (match_id, guild_id)
);
CREATE INDEX listings_board ON listings (guild_id, day);

-- When the bot was down for over half a day, in Unix time, so that daily streaks can allow for it.
CREATE TABLE outages (
    began REAL    NOT NULL,
    ended REAL    NOT NULL
);

-- # Messages

-- Delivery's own record of where a match is shown, and what Discord refuses there.
CREATE TABLE addresses (
    match_id     INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    origin_id    INTEGER NOT NULL,           -- the channel it was opened in
    channel_id   INTEGER NOT NULL,           -- the channel its table is in
    language     TEXT,                       -- that of whoever opened it
    public       INTEGER NOT NULL,           -- it has a table
    pings        INTEGER NOT NULL,
    wants_thread INTEGER NOT NULL,
    lost_at      REAL,                       -- when the table's channel last refused the bot
    closed_dms   TEXT    NOT NULL,           -- JSON: seats
    text_only    TEXT    NOT NULL,           -- JSON: audiences that refuse pictures
    settled      INTEGER NOT NULL,           -- its end has been shown everywhere
    role_id      INTEGER                     -- the role that its lobby mentions
);
CREATE INDEX addresses_lost ON addresses (match_id) WHERE lost_at IS NOT NULL;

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

-- This and the next have the shape of `addresses` and `posts`.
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

CREATE TABLE tournament_posts (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    audience      INTEGER NOT NULL,          -- an entrant's DM, or -1 for the channel
    name          TEXT    NOT NULL,
    channel_id    INTEGER NOT NULL,          -- this and the next are 0 for a DM
    message_id    INTEGER NOT NULL,
    shows         TEXT    NOT NULL,
    PRIMARY KEY (tournament_id, audience, name)
) WITHOUT ROWID;
CREATE INDEX tournament_posts_message ON tournament_posts (message_id);

-- The hand that each player last used in a channel, so that a typed move goes to no other match.
CREATE TABLE last_hands (
    user_id    INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,             -- 0 for their DM
    game_name  TEXT    NOT NULL,
    match_id   INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    opened_at  REAL    NOT NULL,
    interaction_id INTEGER NOT NULL DEFAULT 0, -- that use: any message with a higher id came after
    PRIMARY KEY (user_id, channel_id, game_name)
) WITHOUT ROWID;
CREATE INDEX last_hands_match ON last_hands (match_id);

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

-- # Time, and work that a restart must finish

-- One row: the clock that runs only while the bot can take moves.
CREATE TABLE play_time (
    reading REAL    NOT NULL,
    behind  REAL    NOT NULL                 -- Unix time less play time
);

CREATE TABLE timers (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    event    TEXT    NOT NULL,
    key      INTEGER NOT NULL,
    calendar INTEGER NOT NULL,               -- `due_at` is Unix time, not play time
    due_at   REAL,
    UNIQUE (event, key)
);
CREATE INDEX timers_due ON timers (calendar, due_at);

-- Where each board's ratings must be worked out again from, after a void.
CREATE TABLE reratings (
    guild_id  INTEGER NOT NULL,
    game_name TEXT    NOT NULL,
    finish    INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game_name)
) WITHOUT ROWID;

-- Matches that an admin has voided in bulk, and whose turn has yet to come.
CREATE TABLE voidings (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE
);

-- People whose data is being erased at this moment.
CREATE TABLE erasures (
    user_id      INTEGER PRIMARY KEY,
    anonymous_id INTEGER NOT NULL,
    asked_at     REAL    NOT NULL DEFAULT 0
);

-- The open matches that an erasure took someone out of. Their DMs there are yet to be deleted.
CREATE TABLE hands_to_delete (
    anonymous_id INTEGER NOT NULL,
    match_id     INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    give_up_at   REAL    NOT NULL,           -- in play time
    PRIMARY KEY (match_id, anonymous_id)
) WITHOUT ROWID;

-- What the bot must remember about itself, such as a digest of its synced commands.
CREATE TABLE facts (
    name  TEXT    PRIMARY KEY,
    value TEXT    NOT NULL
) WITHOUT ROWID;

-- # Guards: whoever read a match before an erasure must not write the person back

-- An erasure revises each match that it changes, so a change to an older copy is refused whole.
CREATE TRIGGER revisions_rise BEFORE UPDATE OF revision ON matches
WHEN NEW.revision <= OLD.revision
BEGIN SELECT RAISE(ABORT, 'the match has changed since it was read'); END;

CREATE TRIGGER rematches_invite_a_player BEFORE INSERT ON matches
WHEN NEW.rematch_of NOT NULL AND NEW.invited_id NOT NULL
    AND NEW.invited_id NOT IN (SELECT user_id FROM seats WHERE match_id = NEW.rematch_of)
BEGIN SELECT RAISE(ABORT, 'the invited player has been erased'); END;

-- No other DM to an erased person is filed, since its channel's id would identify them.
CREATE TRIGGER no_posts_to_the_erased BEFORE INSERT ON posts
WHEN NEW.audience >= 0 AND EXISTS (
    SELECT 1 FROM matches LEFT JOIN seats ON match_id = id AND seat = NEW.audience
    WHERE id = NEW.match_id AND coalesce(user_id, invited_id) < 0
    AND coalesce(user_id, invited_id) NOT IN (
        SELECT anonymous_id FROM hands_to_delete WHERE match_id = NEW.match_id
    )
)
BEGIN SELECT RAISE(IGNORE); END;
