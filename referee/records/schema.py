"""The database's format. `heads` and `moves` are the truth; the rest sums them up for lists."""

FORMAT_VERSION = 2
APPLICATION_ID = int.from_bytes(b"DomR", "big")

GAME_TABLES = (
    """CREATE TABLE players (
        number INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        folded TEXT NOT NULL UNIQUE,
        unaccented TEXT NOT NULL
    )""",
    """CREATE TABLE seats (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        player INTEGER REFERENCES players,
        score INTEGER NOT NULL,
        won INTEGER NOT NULL,
        plays INTEGER NOT NULL,
        scoring_moves INTEGER NOT NULL,
        fouls INTEGER NOT NULL,
        penalties INTEGER NOT NULL,
        forfeited INTEGER NOT NULL,
        team INTEGER NOT NULL,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID""",
    "CREATE INDEX seats_by_player ON seats (player)",
    """CREATE TABLE heads (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        head TEXT NOT NULL
    )""",
    """CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        id INTEGER NOT NULL,
        follows INTEGER NOT NULL,
        entry TEXT NOT NULL,
        PRIMARY KEY (game, id)
    )""",
    """CREATE TABLE house_rules (
        folded TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        variant TEXT NOT NULL,
        options TEXT NOT NULL
    ) WITHOUT ROWID""",
    """CREATE TABLE clips (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        file NOT NULL,
        ours INTEGER NOT NULL,
        start REAL NOT NULL,
        seconds REAL NOT NULL,
        bytes INTEGER NOT NULL
    )""",
    "CREATE INDEX clips_by_game ON clips (game)",
    "CREATE TABLE discarded_clips (file TEXT NOT NULL)",
    """CREATE TRIGGER clip_removed AFTER DELETE ON clips WHEN old.ours BEGIN
        INSERT INTO discarded_clips VALUES (old.file);
    END""",
    """CREATE TABLE cues (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        move INTEGER NOT NULL,
        second REAL NOT NULL,
        layout TEXT NOT NULL,
        PRIMARY KEY (game, move)
    )""",
    "CREATE TABLE video_store (cap_megabytes INTEGER NOT NULL)",
    "INSERT INTO video_store VALUES (10000)",
    """CREATE TABLE tournaments (
        id TEXT PRIMARY KEY,
        revision INTEGER NOT NULL,
        state TEXT NOT NULL
    )""",
    # A match's game may be stored later than this row, or on another machine alone.
    """CREATE TABLE tournament_games (
        game TEXT PRIMARY KEY,
        tournament TEXT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
        source TEXT NOT NULL DEFAULT ''
    ) WITHOUT ROWID""",
    "CREATE INDEX games_by_tournament ON tournament_games (tournament)",
    "CREATE TABLE games_for_desks (game TEXT PRIMARY KEY, taken TEXT NOT NULL DEFAULT '') WITHOUT ROWID",
    "CREATE INDEX games_by_event ON games (event) WHERE event != ''",
    "CREATE TABLE deleted_games (id TEXT PRIMARY KEY) WITHOUT ROWID",
    "CREATE INDEX games_by_fingerprint ON games (fingerprint)",
)
"""What format 2 brought."""

SCHEMA = (
    """CREATE TABLE games (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        started TEXT NOT NULL,
        variant TEXT NOT NULL,
        players TEXT NOT NULL,
        scores TEXT NOT NULL,
        winners TEXT NOT NULL,
        state TEXT NOT NULL,
        rounds INTEGER NOT NULL,
        moves INTEGER NOT NULL,
        guessed TEXT NOT NULL DEFAULT '[]',
        incomplete INTEGER NOT NULL DEFAULT 0,
        fingerprint INTEGER NOT NULL DEFAULT 0,
        revision TEXT NOT NULL DEFAULT '',
        event TEXT NOT NULL DEFAULT '',
        classroom INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE INDEX games_by_date ON games (started)",
    "CREATE INDEX games_by_variant ON games (variant, started)",
    *GAME_TABLES,
    """CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        state TEXT NOT NULL
    )""",
    """CREATE TABLE pictures (
        number INTEGER PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        move INTEGER NOT NULL,
        jpeg BLOB NOT NULL,
        UNIQUE (game, move)
    )""",
    """CREATE TABLE picture_store (
        keep INTEGER NOT NULL,
        cap_megabytes INTEGER NOT NULL,
        pictures INTEGER NOT NULL,
        bytes INTEGER NOT NULL
    )""",
    "INSERT INTO picture_store VALUES (1, 500, 0, 0)",
    """CREATE TRIGGER picture_added AFTER INSERT ON pictures BEGIN
        UPDATE picture_store SET pictures = pictures + 1, bytes = bytes + length(new.jpeg);
    END""",
    """CREATE TRIGGER picture_removed AFTER DELETE ON pictures BEGIN
        UPDATE picture_store SET pictures = pictures - 1, bytes = bytes - length(old.jpeg);
    END""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
