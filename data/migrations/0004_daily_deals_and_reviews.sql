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
    UNIQUE (match_id, guild_id)
);
CREATE INDEX listings_board ON listings (guild_id, day);

-- Until its day ends, a trace of each attempt that was erased. It is too short to name anyone.
CREATE TABLE erased_attempts (
    day   INTEGER NOT NULL,
    trace BLOB    NOT NULL,
    PRIMARY KEY (day, trace)
) WITHOUT ROWID;

CREATE TABLE reviews (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    findings TEXT    NOT NULL                -- in a form that is the game's own
);
