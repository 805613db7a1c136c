-- From here on `turn_at`, `held_at` and most timers are in play time: seconds on a clock that
-- runs only while the bot can take moves. It starts at the last moment that anything was saved.
CREATE TABLE play_time (
    reading REAL NOT NULL,
    behind  REAL NOT NULL                    -- Unix time less play time
);
INSERT INTO play_time
SELECT coalesce(max(turn_at), strftime('%s', 'now')), 0
FROM matches WHERE turn_at <= CAST(strftime('%s', 'now') AS REAL) + 1;

CREATE TABLE timers (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    event    TEXT    NOT NULL,
    key      INTEGER NOT NULL,
    calendar INTEGER NOT NULL,               -- `due_at` is Unix time, not play time
    due_at   REAL,
    UNIQUE (event, key)
);
CREATE INDEX timers_due ON timers (calendar, due_at);
INSERT INTO timers (event, key, calendar, due_at)
SELECT 'match', id, 0, coalesce(due_at, turn_at) - max(0, turn_at - reading)
FROM matches, play_time WHERE status IN ('lobby', 'running');
INSERT INTO timers (event, key, calendar, due_at)
SELECT 'purge', id, 1, left_at + 30 * 86400 FROM servers WHERE left_at NOT NULL;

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
    settled      INTEGER NOT NULL            -- its end has been shown everywhere
);
CREATE INDEX addresses_lost ON addresses (match_id) WHERE lost_at IS NOT NULL;
INSERT INTO addresses
SELECT id, origin_id, channel_id, NULL, guild_id NOT NULL, pings, wants_thread, lost_at,
    (SELECT json_group_array(seat) FROM seats WHERE match_id = id AND dm_closed), '[]',
    finish NOT NULL AND delivered >= revision AND lost_at IS NULL
FROM matches;

-- The name that each player was last seen with on a server.
CREATE TABLE members (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;
INSERT OR IGNORE INTO members
SELECT user_id, guild_id, name FROM standings WHERE period = 'all' ORDER BY game_name;
INSERT OR IGNORE INTO members
SELECT user_id, guild_id, seats.name FROM seats JOIN matches ON id = match_id
WHERE user_id > 0 AND guild_id NOT NULL ORDER BY id DESC;

-- Where each board's ratings must be worked out again from, after a void.
CREATE TABLE reratings (
    guild_id  INTEGER NOT NULL,
    game_name TEXT    NOT NULL,
    finish    INTEGER NOT NULL,
    PRIMARY KEY (guild_id, game_name)
) WITHOUT ROWID;

-- People whose data is being erased at this moment.
CREATE TABLE erasures (user_id INTEGER PRIMARY KEY, anonymous_id INTEGER NOT NULL);

ALTER TABLE matches ADD COLUMN source      TEXT    NOT NULL DEFAULT 'lobby';
ALTER TABLE matches ADD COLUMN rated       INTEGER NOT NULL DEFAULT 1;
ALTER TABLE matches ADD COLUMN seated_at   REAL;
-- The clock. JSON: the seconds that each seat has used.
ALTER TABLE matches ADD COLUMN extra       REAL    NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN held_at     REAL;
ALTER TABLE matches ADD COLUMN overdue     INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN used        TEXT;
-- JSON lists of seats, so that a list of matches replays none. NULL until the match is next saved.
ALTER TABLE matches ADD COLUMN awaited     TEXT;
ALTER TABLE matches ADD COLUMN gone        TEXT;
-- The result. `uncounted` says why it is in no standings; the lists are JSON.
ALTER TABLE matches ADD COLUMN uncounted   TEXT;
ALTER TABLE matches ADD COLUMN places      TEXT;
ALTER TABLE matches ADD COLUMN rated_seats TEXT;
ALTER TABLE matches ADD COLUMN given_up    INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN finished_at REAL;

-- Every match keeps the verdict that it had.
UPDATE matches SET
    source = iif(pace = 'untimed', 'practice', 'lobby'),
    seated_at = iif(status IN ('running', 'finished'), created_at, NULL),
    finished_at = iif(finish NOT NULL, turn_at, NULL),
    overdue = stage = 3,
    turn_at = min(turn_at, (SELECT reading FROM play_time)),
    rated_seats = (
        SELECT json_group_array(seat) FROM results JOIN seats USING (match_id, user_id)
        WHERE match_id = id AND results.rated
    ),
    uncounted = CASE
        WHEN voided THEN 'voided'
        WHEN pace = 'untimed' THEN 'practice'
        WHEN status NOT IN ('running', 'finished') THEN NULL
        WHEN (SELECT count(user_id) FROM seats WHERE match_id = id) < 2 THEN 'no rival'
        WHEN finish IS NULL OR EXISTS (SELECT 1 FROM results WHERE match_id = id) THEN NULL
        WHEN (SELECT move FROM moves WHERE match_id = id ORDER BY number DESC) = 'close'
            THEN 'closed'
        ELSE 'early'
    END;

-- A leaver's place had the number of seats added to it, and nobody moved up into the gap.
CREATE TEMP TABLE leavers AS
SELECT match_id, place - size AS place, size FROM (
    SELECT match_id, place, (SELECT count(*) FROM seats WHERE match_id = results.match_id) AS size
    FROM results
) WHERE place > size;
CREATE INDEX temp.leavers_match ON leavers (match_id);
UPDATE results SET place = (
    SELECT iif(
        results.place > size,
        size - total(leavers.place > results.place - size),
        results.place - total(leavers.place < results.place)
    ) FROM leavers WHERE leavers.match_id = results.match_id
) WHERE match_id IN (SELECT match_id FROM leavers);
UPDATE credits SET wins = 1 WHERE (match_id, user_id, month) IN (
    SELECT match_id, user_id, month FROM results WHERE place = 1 AND ranked AND NOT won
);
UPDATE standings SET wins = wins + (
    SELECT count(*) FROM results
    WHERE (user_id, guild_id, game_name)
        = (standings.user_id, standings.guild_id, standings.game_name)
    AND period IN (month, 'all') AND place = 1 AND ranked AND NOT won
) WHERE user_id IN (SELECT user_id FROM results WHERE place = 1 AND NOT won);
UPDATE results SET won = 1 WHERE place = 1 AND NOT won;
DROP TABLE leavers;

-- The half-time reminder takes number 2.
UPDATE seats SET alerted = iif(alerted = 2, 3, alerted), nudge = iif(nudge = 2, 3, nudge)
WHERE alerted = 2 OR nudge = 2;
UPDATE posts SET name = substr(name, 1, length(name) - 1) || '3' WHERE name GLOB 'nudge-*-2';

DROP INDEX matches_due;
DROP INDEX matches_lost;
CREATE INDEX matches_open ON matches (guild_id) WHERE status IN ('lobby', 'running');
ALTER TABLE matches DROP COLUMN origin_id;
ALTER TABLE matches DROP COLUMN channel_id;
ALTER TABLE matches DROP COLUMN wants_thread;
ALTER TABLE matches DROP COLUMN lost_at;
ALTER TABLE matches DROP COLUMN pings;
ALTER TABLE matches DROP COLUMN stage;
ALTER TABLE matches DROP COLUMN due_at;
ALTER TABLE matches DROP COLUMN voided;
ALTER TABLE seats DROP COLUMN dm_closed;
ALTER TABLE standings DROP COLUMN name;

ALTER TABLE players ADD COLUMN text_board INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN confirm    INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN language   TEXT;  -- the one that they chose
ALTER TABLE players ADD COLUMN locale     TEXT;  -- the one that Discord last reported
ALTER TABLE servers ADD COLUMN language   TEXT;
