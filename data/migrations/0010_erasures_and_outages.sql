-- Whoever read a match before an erasure still holds the person. These keep them from being
-- written back, whichever part of the bot is writing.

-- An erasure revises each match that it changes, so a change to an older copy is refused whole.
CREATE TRIGGER revisions_rise BEFORE UPDATE OF revision ON matches
WHEN NEW.revision <= OLD.revision
BEGIN SELECT RAISE(ABORT, 'the match has changed since it was read'); END;

CREATE TRIGGER rematches_invite_a_player BEFORE INSERT ON matches
WHEN NEW.rematch_of NOT NULL AND NEW.invited_id NOT NULL
    AND NEW.invited_id NOT IN (SELECT user_id FROM seats WHERE match_id = NEW.rematch_of)
BEGIN SELECT RAISE(ABORT, 'the invited player has been erased'); END;

-- The open matches that an erasure took someone out of. Their DMs there are yet to be deleted.
CREATE TABLE hands_to_delete (
    anonymous_id INTEGER NOT NULL,
    match_id     INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    give_up_at   REAL    NOT NULL,           -- in play time
    PRIMARY KEY (match_id, anonymous_id)
) WITHOUT ROWID;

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

UPDATE timers SET event = 'hands' WHERE event = 'scrub';

-- When the bot was down for over half a day, in Unix time, so that daily streaks can allow for it.
CREATE TABLE outages (began REAL NOT NULL, ended REAL NOT NULL);
