"""The database's layout, as the steps that build it. A released step never changes."""

APPLICATION_ID = 0x54414645  # "TAFE"

_FORMAT_1 = """
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    settings TEXT NOT NULL,
    created INTEGER NOT NULL
);
CREATE TABLE sanctions (
    kind TEXT NOT NULL,
    target TEXT NOT NULL,
    until REAL,
    PRIMARY KEY (kind, target)
) WITHOUT ROWID;
CREATE TABLE rooms (
    number INTEGER PRIMARY KEY,
    room TEXT NOT NULL
);
CREATE TABLE editions (
    id INTEGER PRIMARY KEY,
    module TEXT NOT NULL,
    version INTEGER NOT NULL,
    settings BLOB NOT NULL
);
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    edition INTEGER NOT NULL REFERENCES editions,
    round TEXT NOT NULL,
    log BLOB NOT NULL DEFAULT x'',
    checkpoint BLOB
);
CREATE TABLE journal (
    round INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    entry BLOB NOT NULL,
    PRIMARY KEY (round, seq)
) WITHOUT ROWID;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    edition INTEGER NOT NULL REFERENCES editions,
    round TEXT NOT NULL,
    ended INTEGER NOT NULL,
    ending TEXT NOT NULL,
    result TEXT,
    setup_chance TEXT NOT NULL,
    log BLOB NOT NULL
);
CREATE TABLE participations (
    account INTEGER NOT NULL REFERENCES accounts,
    ended INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games,
    PRIMARY KEY (account, ended, game_id)
) WITHOUT ROWID;
CREATE TABLE careers (
    account INTEGER NOT NULL REFERENCES accounts,
    game TEXT NOT NULL,
    career TEXT NOT NULL,
    PRIMARY KEY (account, game)
) WITHOUT ROWID;
CREATE TABLE standings (
    account INTEGER NOT NULL REFERENCES accounts,
    game TEXT NOT NULL,
    list TEXT NOT NULL,
    score INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    mu REAL,
    sigma REAL,
    PRIMARY KEY (account, game, list)
) WITHOUT ROWID;
CREATE INDEX standings_by_score ON standings (game, list, score DESC);
-- How many accounts hold each score. A rank is a sum over scores, not a count of accounts.
CREATE TABLE scores (
    game TEXT NOT NULL,
    list TEXT NOT NULL,
    score INTEGER NOT NULL,
    holders INTEGER NOT NULL,
    PRIMARY KEY (game, list, score)
) WITHOUT ROWID;
CREATE TRIGGER standing_added AFTER INSERT ON standings BEGIN
    INSERT INTO scores VALUES (new.game, new.list, new.score, 1)
        ON CONFLICT (game, list, score) DO UPDATE SET holders = holders + 1;
END;
CREATE TRIGGER standing_moved AFTER UPDATE ON standings WHEN new.score != old.score BEGIN
    UPDATE scores SET holders = holders - 1
        WHERE game = old.game AND list = old.list AND score = old.score;
    INSERT INTO scores VALUES (new.game, new.list, new.score, 1)
        ON CONFLICT (game, list, score) DO UPDATE SET holders = holders + 1;
END;
CREATE TRIGGER standing_removed AFTER DELETE ON standings BEGIN
    UPDATE scores SET holders = holders - 1
        WHERE game = old.game AND list = old.list AND score = old.score;
END;
CREATE TRIGGER score_vacated AFTER UPDATE ON scores WHEN new.holders = 0 BEGIN
    DELETE FROM scores WHERE game = new.game AND list = new.list AND score = new.score;
END;
CREATE TABLE probe (
    id INTEGER PRIMARY KEY,
    filler BLOB NOT NULL
);
"""

_FORMAT_2 = """
ALTER TABLE journal RENAME TO stragglers;
CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    round INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    entry BLOB NOT NULL
);
-- A round's rows of the journal count from after this seq. The index spares reading past the log.
ALTER TABLE rounds ADD logged INTEGER NOT NULL DEFAULT 0;
CREATE INDEX rounds_logged ON rounds (id, logged);
"""

_FORMAT_3 = """
-- What each game has put on the lists, in the order in which the games were rated.
CREATE TABLE credits (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL UNIQUE REFERENCES games,
    game TEXT NOT NULL,
    credits TEXT NOT NULL
);
CREATE TABLE voided (game_id INTEGER PRIMARY KEY);
-- The games of the last day in which an account has gained from another.
CREATE TABLE meetings (
    account INTEGER NOT NULL,
    other INTEGER NOT NULL,
    game_id INTEGER NOT NULL,
    ended INTEGER NOT NULL,
    other_left INTEGER NOT NULL,
    PRIMARY KEY (account, other, game_id)
) WITHOUT ROWID;
CREATE INDEX meetings_by_age ON meetings (ended);
CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    report TEXT NOT NULL
);
ALTER TABLE sanctions ADD reason TEXT NOT NULL DEFAULT '';

CREATE TABLE uptime (id INTEGER PRIMARY KEY, seconds REAL NOT NULL);
CREATE TABLE parked (round INTEGER PRIMARY KEY, paused_until REAL, due REAL NOT NULL);
CREATE INDEX parked_by_due ON parked (due);
-- The people in parked games. `since` and `deadline` are null unless the game waits for them.
CREATE TABLE seats (
    round INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    identity TEXT NOT NULL,
    caught_up INTEGER NOT NULL,
    since REAL,
    deadline REAL,
    reminded INTEGER,
    reserve REAL,
    PRIMARY KEY (round, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_identity ON seats (identity);
CREATE TABLE vacations (account INTEGER PRIMARY KEY, vacation TEXT NOT NULL);
CREATE TABLE seeks (id INTEGER PRIMARY KEY, seek TEXT NOT NULL);
CREATE TABLE challenges (id INTEGER PRIMARY KEY, challenge TEXT NOT NULL);
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY,
    phase TEXT NOT NULL,
    tournament TEXT NOT NULL
);
CREATE INDEX tournaments_by_phase ON tournaments (phase);
-- A row is written with its game's start, and its outcome with the game's end.
CREATE TABLE tournament_games (
    tournament INTEGER NOT NULL,
    pairing INTEGER NOT NULL,
    game_id INTEGER NOT NULL UNIQUE,
    outcome TEXT,
    PRIMARY KEY (tournament, pairing)
) WITHOUT ROWID;
CREATE TABLE titles (
    account INTEGER NOT NULL,
    tournament INTEGER NOT NULL,
    PRIMARY KEY (account, tournament)
) WITHOUT ROWID;
CREATE TABLE friends (
    account INTEGER NOT NULL,
    friend INTEGER NOT NULL,
    PRIMARY KEY (account, friend)
) WITHOUT ROWID;
CREATE INDEX friends_by_friend ON friends (friend);
CREATE TABLE post (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    account INTEGER NOT NULL,
    kind TEXT NOT NULL,
    sender TEXT NOT NULL,
    text TEXT NOT NULL,
    sent INTEGER NOT NULL,
    game INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    read INTEGER NOT NULL
);
CREATE INDEX post_by_account ON post (account, kind, game);
CREATE TABLE addresses (
    account INTEGER PRIMARY KEY,
    address TEXT NOT NULL,
    -- The uptime of the player's last visit. Null once they have been told that a game waits.
    seen REAL,
    -- The uptime of their last mail about a deadline.
    warned REAL
);
-- The waits of `seats` whose reminder has been mailed.
CREATE TABLE warnings (
    account INTEGER NOT NULL,
    round INTEGER NOT NULL,
    since REAL NOT NULL,
    PRIMARY KEY (account, round)
) WITHOUT ROWID;
CREATE TABLE codes (
    account INTEGER NOT NULL,
    purpose TEXT NOT NULL,
    -- Null until its mail is sent.
    hash TEXT,
    address TEXT NOT NULL,
    expires REAL NOT NULL,
    PRIMARY KEY (account, purpose)
) WITHOUT ROWID;
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    account INTEGER NOT NULL,
    kind TEXT NOT NULL,
    address TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    due REAL NOT NULL,
    UNIQUE (account, kind)
);

-- Browsers' logins. A guest's has no account.
CREATE TABLE tokens (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest BLOB NOT NULL UNIQUE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    account INTEGER REFERENCES accounts,
    expires INTEGER NOT NULL
);
CREATE INDEX tokens_by_key ON tokens (key);
CREATE INDEX tokens_by_account ON tokens (account, id);
CREATE INDEX tokens_by_expiry ON tokens (expires);
CREATE TABLE ssh_keys (
    id INTEGER PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts,
    fingerprint TEXT NOT NULL,
    kind TEXT NOT NULL,
    comment TEXT NOT NULL,
    UNIQUE (account, fingerprint)
);
"""

_FORMAT_4 = """
-- An account that a guest has made of themselves keeps the guest's identity, and so their places.
ALTER TABLE accounts ADD guest_code_hash TEXT;
CREATE UNIQUE INDEX accounts_by_guest ON accounts (guest_code_hash)
    WHERE guest_code_hash IS NOT NULL;
-- The name key of a guest, which is held for them while they have the seat.
ALTER TABLE seats ADD guest_key TEXT;
CREATE INDEX seats_by_guest ON seats (guest_key) WHERE guest_key IS NOT NULL;
"""

_FORMAT_5 = """
-- An analysis is compressed JSON, and holds no name.
CREATE TABLE analyses (game_id INTEGER PRIMARY KEY REFERENCES games, analysis BLOB NOT NULL);
-- `unsolved` lists the steps of the mistakes that the person has not yet answered rightly.
CREATE TABLE analysed_seats (
    identity TEXT NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games,
    game TEXT NOT NULL,
    luck REAL NOT NULL,
    lost REAL NOT NULL,
    choices INTEGER NOT NULL,
    unsolved TEXT NOT NULL,
    PRIMARY KEY (identity, game_id)
) WITHOUT ROWID;
CREATE INDEX analysed_seats_by_game ON analysed_seats (game_id);
CREATE TRIGGER analysis_goes_with_game AFTER DELETE ON games BEGIN
    DELETE FROM analyses WHERE game_id = old.id;
    DELETE FROM analysed_seats WHERE game_id = old.id;
END;
-- `day` is the ordinal of the last day on which the account has answered the game's puzzle.
CREATE TABLE puzzle_streaks (
    account INTEGER NOT NULL REFERENCES accounts,
    game TEXT NOT NULL,
    day INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best INTEGER NOT NULL,
    PRIMARY KEY (account, game)
) WITHOUT ROWID;

-- The secret from which the key follows that signs every push.
CREATE TABLE push_key (id INTEGER PRIMARY KEY, secret BLOB NOT NULL);
-- A browser that gets pushes. It ends with the login token under which it was added.
CREATE TABLE devices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    account INTEGER NOT NULL,
    token BLOB NOT NULL UNIQUE,
    endpoint TEXT NOT NULL UNIQUE,
    public_key BLOB NOT NULL,
    auth BLOB NOT NULL,
    site TEXT NOT NULL,
    name TEXT NOT NULL,
    added INTEGER NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,
    not_before REAL NOT NULL DEFAULT 0
);
CREATE INDEX devices_by_account ON devices (account);
-- For each device and topic, the mark of the last alert that it has been sent. Device 0 is mail.
CREATE TABLE sent_alerts (
    account INTEGER NOT NULL,
    device INTEGER NOT NULL,
    topic TEXT NOT NULL,
    mark TEXT NOT NULL,
    PRIMARY KEY (account, device, topic)
) WITHOUT ROWID;
CREATE TRIGGER device_goes_with_token AFTER DELETE ON tokens BEGIN
    DELETE FROM devices WHERE token = old.digest;
END;
CREATE TRIGGER alerts_go_with_device AFTER DELETE ON devices BEGIN
    DELETE FROM sent_alerts WHERE account = old.account AND device = old.id;
END;
-- Games that have ended before there was mail about that are no news.
INSERT INTO sent_alerts SELECT account, 0, 'game ' || game_id, 'end'
    FROM addresses JOIN participations USING (account)
    WHERE ended > (SELECT max(ended) FROM participations) - 7 * 86400;
INSERT OR IGNORE INTO sent_alerts
    SELECT account, 0, 'game ' || round, 'deadline ' || CAST(since * 1000 AS INTEGER) FROM warnings;
DROP TABLE warnings;

ALTER TABLE accounts ADD moderator INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD script INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD seen INTEGER;
CREATE INDEX accounts_of_scripts ON accounts (id) WHERE script;
-- The codes with which someone may make an account, as hashes.
CREATE TABLE invites (digest BLOB PRIMARY KEY, expires INTEGER NOT NULL) WITHOUT ROWID;
-- `subject` is a game, a tournament, or the account that has come to lead the list of `game`.
CREATE TABLE chronicle (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    game TEXT NOT NULL DEFAULT ''
);
INSERT INTO chronicle (at, kind, subject)
    SELECT ended, 'game', id FROM (SELECT ended, id FROM games ORDER BY id DESC LIMIT 50)
    ORDER BY ended, id;
"""

MIGRATIONS: tuple[str, ...] = (_FORMAT_1, _FORMAT_2, _FORMAT_3, _FORMAT_4, _FORMAT_5)
"""Step n leads from format n to n + 1. The format is kept in `PRAGMA user_version`."""
