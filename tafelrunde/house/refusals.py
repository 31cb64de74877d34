"""The server's ways of saying no. Games add codes of their own."""

from enum import StrEnum, auto

from tafelrunde.output.hints import worded


class Code(StrEnum):
    UNKNOWN_COMMAND = auto()
    BAD_ARGUMENT = auto()
    LINE_TOO_LONG = auto()
    TOO_MANY_COMMANDS = auto()
    TOO_FAST = auto()
    LIMIT_REACHED = auto()
    BUSY = auto()
    NOT_SAVED = auto()
    INTERNAL_ERROR = auto()

    NOT_LOGGED_IN = auto()
    ALREADY_LOGGED_IN = auto()
    BAD_NAME = auto()
    NAME_TAKEN = auto()
    BAD_PASSWORD = auto()
    WRONG_PASSWORD = auto()
    PASSWORDS_DIFFER = auto()
    BANNED = auto()
    ACCOUNT_NEEDED = auto()
    NOT_ALLOWED = auto()

    UNKNOWN_PLAYER = auto()
    MUTED = auto()
    IGNORED = auto()
    UNKNOWN_TOPIC = auto()

    UNKNOWN_ROOM = auto()
    UNKNOWN_GAME = auto()
    ALREADY_THERE = auto()
    ROOM_PRIVATE = auto()
    NOT_OPENER = auto()
    NOT_HOST = auto()
    WRONG_ROOM = auto()

    ALREADY_SIGNED_UP = auto()
    NOT_SIGNED_UP = auto()
    TABLE_FULL = auto()
    TOO_FEW_PLAYERS = auto()
    NO_BOT = auto()
    NO_GAME = auto()
    GAME_RUNNING = auto()
    NOT_PLAYING = auto()
    STILL_PLAYING = auto()
    NOT_YOUR_TURN = auto()
    STALE = auto()
    RATED_GAME = auto()
    NO_ANALYSIS = auto()
    NO_PUZZLE = auto()
    GAME_STOPPED = auto()
    PAUSED = auto()
    NO_CHALLENGE = auto()
    NO_TOURNAMENT = auto()


class Refused(Exception):
    """A command is not carried out. The line is German, names the cause, and may hold hints."""

    def __init__(self, code: str, line: str) -> None:
        super().__init__(code, line)
        self.code = str(code)
        self.line = line

    def text(self, hints: bool) -> str:
        return worded(self.line, hints)
