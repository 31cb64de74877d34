"""Reads config.yaml and the flags into a checked configuration, and loads its rooms' games."""

from functools import cache
from pathlib import Path

from msgspec.structs import astuple, replace

from tafelrunde.config.checks import faults, host_faults, text_faults
from tafelrunde.config.schema import Config, Port, RoomConfig, Ssh, Texts
from tafelrunde.game.textfile import BadFile
from tafelrunde.game.yamlfile import YamlFile, convert, load_yaml
from tafelrunde.play.builtin import ROOMS_FILE
from tafelrunde.play.edition import Edition, UnknownGame, current_edition

DEFAULT_FILE = Path("config.yaml")


@cache
def default_rooms() -> tuple[RoomConfig, ...]:
    return load_yaml(ROOMS_FILE, tuple[RoomConfig, ...])


def load_config(
    path: Path | None,
    *,
    host: str | None = None,
    port: int | None = None,
    data_dir: str | None = None,
    web_port: int | None = None,
    ssh_port: int | None = None,
) -> Config:
    """Read the file, or ./config.yaml, or the defaults, and apply the flags. Raises `BadFile`.

    All paths in the result are absolute.
    """
    path = _config_file(path)
    file = YamlFile(path) if path else None
    config = _read(file) if file else Config(rooms=default_rooms())
    config = _with_flags(config, host, port, data_dir)
    if web_port is not None:
        web = replace(config.web, port=convert(web_port, Port, "--web-port"))
        config = replace(config, web=web)
    if ssh_port is not None:
        config = replace(config, ssh=Ssh(port=convert(ssh_port, Port, "--ssh-port")))
    for fault in faults(config):
        raise file.blame(fault) if file else BadFile(str(fault))
    folder, tls = _folder(path), config.tls
    if tls.certificate and tls.key:
        tls = replace(
            tls, certificate=_absolute(tls.certificate, folder), key=_absolute(tls.key, folder)
        )
    if file_name := config.mail.password_file:
        mail = replace(config.mail, password_file=_absolute(file_name, folder))
        config = replace(config, mail=mail)
    texts = Texts(*(name and _absolute(name, folder) for name in astuple(config.texts)))
    return replace(config, data_dir=_absolute(config.data_dir, folder), tls=tls, texts=texts)


def load_editions(config: Config, path: Path | None) -> dict[str, Edition]:
    """Load each room's game, by room id. `path` is as for `load_config`. Raises `BadFile`."""
    path = _config_file(path)
    editions: dict[str, Edition] = {}
    modules: dict[str, str] = {}
    for room in config.rooms:
        where = f"{path or 'the built-in configuration'}: room {room.id!r}"
        try:
            edition = current_edition(room.game, room.settings, _folder(path))
        except (BadFile, UnknownGame) as error:
            raise BadFile(f"{where}: {error}") from error
        name = edition.game.name
        if modules.setdefault(name, room.game) != room.game:
            raise BadFile(
                f"{where}: the modules {modules[name]!r} and {room.game!r} both call their game"
                f" {name!r}, so their leaderboards would mix"
            )
        editions[room.id] = edition
    games = {edition.game.name: edition.game for edition in editions.values()}
    for entry in config.tournaments:
        where, game = f"{path}: tournament {entry.name!r}", games.get(entry.game)
        if game is None:
            raise BadFile(
                f"{where}: no room has the game {entry.game!r}; they have {', '.join(games)}"
            )
        if entry.table and not game.min_players <= entry.table <= game.max_players:
            raise BadFile(f"{where}: a table has {game.min_players} to {game.max_players} players")
    return editions


def _config_file(path: Path | None) -> Path | None:
    # A dead link is reported: falling back to the defaults would hide it.
    if path is None and (DEFAULT_FILE.exists() or DEFAULT_FILE.is_symlink()):
        return DEFAULT_FILE
    return path


def _folder(path: Path | None) -> Path:
    return path.absolute().parent if path else Path.cwd()


def _read(file: YamlFile) -> Config:
    config = file.read(Config)
    names_rooms = isinstance(file.data, dict) and file.data.get("rooms") is not None
    rooms = tuple(map(_unwrapped, config.rooms)) if names_rooms else default_rooms()
    return replace(config, rooms=rooms)


def _unwrapped(room: RoomConfig) -> RoomConfig:
    """Join the lines of the room's description, since it is wrapped anew for each window."""
    return replace(room, description=" ".join((room.description or "").split()) or None)


def _with_flags(config: Config, host: str | None, port: int | None, data_dir: str | None) -> Config:
    listen = config.listen
    if host is not None:
        for fault in host_faults(host, ("--host",)):
            raise BadFile(str(fault))
        listen = replace(listen, host=host)
    if port is not None:
        listen = replace(listen, port=convert(port, Port, "--port"))
    if data_dir is not None:
        for fault in text_faults(data_dir, ("--data-dir",)):
            raise BadFile(str(fault))
        config = replace(config, data_dir=_absolute(data_dir, Path.cwd()))
    return replace(config, listen=listen)


def _absolute(name: str, folder: Path) -> str:
    try:
        return str(folder / Path(name).expanduser())
    except RuntimeError:
        raise BadFile(f"the path {name!r} begins with an unknown user's home folder") from None
