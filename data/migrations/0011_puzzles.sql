-- Each puzzle that a player has been set.
CREATE TABLE puzzles (
    user_id INTEGER NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    number  INTEGER NOT NULL,  -- from 0, and counting on when the puzzles come round again
    solved  INTEGER,           -- whether the first try was right; NULL until there is one
    PRIMARY KEY (user_id, number)
) WITHOUT ROWID;
