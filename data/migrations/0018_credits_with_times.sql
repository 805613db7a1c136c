-- A result says where its players stood at the time, so it must know which credits came later.
-- Stored credits have no time, and take that of their match's end, or of its start if it runs.
ALTER TABLE credits RENAME TO untimed_credits;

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

INSERT INTO credits
SELECT match_id, user_id, month, coalesce(finished_at, seated_at, 0), points, wins, played
FROM untimed_credits JOIN matches ON id = match_id;

DROP TABLE untimed_credits;
