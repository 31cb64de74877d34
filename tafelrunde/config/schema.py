"""Every key of config.yaml with its default. In `limits`, 0 means no limit."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0)]
Seconds = Annotated[float, Meta(ge=0, le=10**9)]
Timeout = Annotated[float, Meta(gt=0, le=10**9)]
Port = Annotated[int, Meta(ge=0, le=65535)]

USUAL_ROUND_MINUTES = 60
"""The time limit of a live tournament's round.

Between `mittel` bots, 99 % of the games of Eladin for four have at most 262 choices, and those of
Merlins Erben for five at most 168. At 10 seconds for each, that is 44 and 28 minutes.
"""


class Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Listen(Section, frozen=True):
    host: str = "127.0.0.1"
    port: Port = 4000


class Tls(Section, frozen=True):
    """TLS is on when both files are named."""

    port: Port = 4001
    certificate: str | None = None
    key: str | None = None


class Web(Section, frozen=True):
    host: str = "127.0.0.1"
    port: Port | Literal["auto"] | None = "auto"
    public_url: str | None = None
    """Where browsers find the page. Its host name is the only one that requests may carry."""
    origins: tuple[str, ...] = ()
    """Other sites whose pages may open a WebSocket."""

    @property
    def is_public(self) -> bool:
        return self.port is not None and self.public_url is not None

    @property
    def address(self) -> str | None:
        """The page's public address with a slash at its end, if it has one."""
        return f"{self.public_url.rstrip('/')}/" if self.public_url and self.is_public else None


class Ssh(Section, frozen=True):
    port: Port | None = None
    """SSH is on when a port is named. It listens on `listen.host`."""


class Idle(Section, frozen=True):
    warn_seconds: Timeout = 60
    kick_seconds: Timeout = 120
    disconnect_seconds: Seconds = 7200
    grace_seconds: Seconds = 300
    """After a start, the idle clock of a player who has not returned begins this much later."""
    room_seconds: Seconds = 60
    """An opened room closes after it has been empty and without a game for this long."""


class Bots(Section, frozen=True):
    delay_seconds: Seconds = 1.0


class Limits(Section, frozen=True):
    connections: Count = 12000
    connections_per_address: Count = 20
    commands_per_second: Count = 20
    queued_commands: Count = 200
    line_length: Count = 1024
    bytes_per_second: Count = 65536
    output_bytes: Count = 1048576
    login_seconds: Seconds = 180
    new_accounts_per_hour: Count = 10
    wrong_passwords: Count = 3
    """How many an address may try before its logins have to wait."""
    concurrent_hashes: Count = 1
    queued_hashes: Count = 500
    rooms: Count = 10000
    rooms_per_player: Count = 3
    chats_per_minute: Count = 120
    shouts_per_minute: Count = 6
    tips_per_minute: Count = 10
    signups_per_minute: Count = 60
    actions_per_game: Count = 20000
    work_percent: Count = 20
    connects_per_minute: Count = 600
    logins_per_minute: Count = 120
    stored_kb_per_hour: Count = 1000
    reports_per_hour: Count = 10
    analyses_per_hour: Count = 30

    def for_address(self, limit: int) -> int:
        """Scale a limit on one address, which is stated for 20 connections, up for more.

        So a config that makes room for a club behind one router need not name each limit.
        """
        return (
            limit * max(self.connections_per_address, 20) // 20
            if self.connections_per_address
            else 0
        )

    def rate(self, limit: int) -> int:
        """The rate limit as it applies: `commands_per_second: 0` lifts all of them."""
        return limit if self.commands_per_second else 0


class Metrics(Section, frozen=True):
    host: str = "127.0.0.1"
    port: Port | None = None


class Access(Section, frozen=True):
    guests: bool = True
    new_accounts: bool = True
    plain_telnet: bool = True


class Proxy(Section, frozen=True):
    trusted: tuple[str, ...] = ()
    """Addresses or networks that name their client, in a PROXY header or X-Forwarded-For."""


class Backups(Section, frozen=True):
    every_hours: Annotated[float, Meta(ge=0, le=10**6)] = 24
    keep: Count = 7


Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


class Recurring(Section, frozen=True):
    """A tournament that takes place every week."""

    name: str
    game: str
    """The game's `name`, such as eladin."""
    weekday: Weekday
    time: str
    timezone: str = "Europe/Berlin"
    rounds: Annotated[int, Meta(ge=1, le=10)] = 3
    table: Annotated[int, Meta(ge=2)] | None = None
    clock: Literal["schnell", "standard", "gemuetlich", "fern"] = "standard"
    minutes: Annotated[int, Meta(ge=0, le=1440)] = USUAL_ROUND_MINUTES
    final: bool = False
    fill: Annotated[int, Meta(ge=0, le=256)] = 0
    """Bots join until there are this many players."""


class Mail(Section, frozen=True):
    """Mail is on when a host is named."""

    host: str | None = None
    port: Annotated[int, Meta(ge=1, le=65535)] = 587
    user: str | None = None
    password_file: str | None = None
    sender: str | None = None


class Push(Section, frozen=True):
    services: tuple[str, ...] = (
        "fcm.googleapis.com",
        "*.push.services.mozilla.com",
        "*.push.apple.com",
        "*.notify.windows.com",
    )
    """The hosts to which pushes may go. Without any, push is off."""


class Texts(Section, frozen=True):
    """The paths of the operator's text files."""

    imprint: str | None = None
    privacy: str | None = None
    rules: str | None = None
    news: str | None = None


class RoomConfig(Section, frozen=True):
    id: str
    name: str
    game: str
    """The module that holds the game."""
    description: str | None = None
    settings: dict[str, Any] = {}


class Config(Section, frozen=True):
    name: str = "Tafelrunde"
    listen: Listen = Listen()
    tls: Tls = Tls()
    data_dir: str = "data"
    idle: Idle = Idle()
    bots: Bots = Bots()
    limits: Limits = Limits()
    rooms: tuple[RoomConfig, ...] = ()
    """Without this key, the loader puts in the rooms of rooms.yaml."""
    metrics: Metrics = Metrics()
    access: Access = Access()
    proxy: Proxy = Proxy()
    backups: Backups = Backups()
    tournaments: tuple[Recurring, ...] = ()
    mail: Mail = Mail()
    web: Web = Web()
    ssh: Ssh = Ssh()
    push: Push = Push()
    contact: str | None = None
    """How players reach the operators."""
    texts: Texts = Texts()
    timezone: str = "Europe/Berlin"
    """The time zone of the dates that players read and type."""
