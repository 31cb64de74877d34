"""`tafelrunde schema`: a JSON Schema of all that scripts receive, made from the message types."""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgspec

from tafelrunde import features
from tafelrunde.features.records.messages import GAME_RECORD, GameReplay
from tafelrunde.game import AnyGame, Event
from tafelrunde.house import notices  # noqa: F401 - messages are found as subclasses
from tafelrunde.house.refusals import Code
from tafelrunde.house.tables.events import SERVER_EVENTS
from tafelrunde.output import credit_package, lobby_packages  # noqa: F401 - the same
from tafelrunde.output.notice import NOTICE, notice_types
from tafelrunde.output.packages import (
    CHAR_DATA,
    GAME_EVENT,
    CommandDone,
    ExportPart,
    GameState,
    Package,
)
from tafelrunde.output.preview_package import GamePreview
from tafelrunde.play.builtin import builtin_games
from tafelrunde.play.edition import UnknownGame, load_game
from tafelrunde.play.record import Record

Schema = dict[str, Any]

features.modules("messages")
features.modules("notices")

_INTEGER = {"type": "integer"}
_STRING = {"type": "string"}
_NULL = {"type": "null"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "games", metavar="MODULE", nargs="*", help="the games to cover; default: the built-in ones"
    )


def run(args: argparse.Namespace) -> int:
    modules = args.games or builtin_games()
    try:
        games = {module: load_game(module) for module in modules}
    except UnknownGame as error:
        print(f"tafelrunde: {error}", file=sys.stderr)
        return 1
    print(json.dumps(message_schema(games), indent=1))
    return 0


def message_schema(games: Mapping[str, AnyGame]) -> Schema:
    """The schema of one `{"package": ..., "data": ...}`, for games given by their module."""
    definitions = _Definitions()
    packages = _packages(definitions, games)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Tafelrunde message",
        **_object(package={"enum": sorted(packages)}, data={}),
        "allOf": [
            _when(_is("package", name), _fields(data=packages[name])) for name in sorted(packages)
        ],
        "$defs": dict(sorted(definitions.by_name.items())),
    }


class _Definitions:
    """Collects the `$defs`. A game's are prefixed with its name, since types may share theirs."""

    def __init__(self) -> None:
        self.by_name: dict[str, Schema] = {}

    def add(self, kind: type, owner: str = "") -> Schema:
        """Define a type as it is sent: with no unknown field, and with its defaults filled in."""
        prefix = f"{owner}." if owner else ""
        [reference], found = msgspec.json.schema_components(
            [kind], ref_template=f"#/$defs/{prefix}{{name}}"
        )
        structs = list(_structs(msgspec.inspect.type_info(kind), set()))
        sparse = {struct.__name__ for struct in structs if struct.__struct_config__.omit_defaults}
        unset = {
            (struct.__name__, field.encode_name)
            for struct in structs
            for field in msgspec.structs.fields(struct)
            if field.default is msgspec.UNSET
        }
        for name, definition in found.items():
            if "properties" in definition:
                definition["additionalProperties"] = False
                if (title := definition["title"]) not in sparse:
                    fields = definition["properties"]
                    definition["required"] = [key for key in fields if (title, key) not in unset]
            self.by_name.setdefault(prefix + name, definition)
        return reference

    def behind(self, reference: Schema) -> Schema:
        return self.by_name[reference["$ref"].rpartition("/")[2]]

    def events(self, kinds: Iterable[type[Event]], owner: str = "") -> list[tuple[str, Schema]]:
        """Define these events, and return each one's tag and reference."""
        tagged = [(str(kind.__struct_config__.tag), self.add(kind, owner)) for kind in kinds]
        for _, reference in tagged:
            self.behind(reference)["properties"] |= {"id": _INTEGER, "seq": _INTEGER}
        return tagged

    def name(self, name: str, definition: Schema) -> Schema:
        self.by_name[name] = definition
        return {"$ref": f"#/$defs/{name}"}


def _structs(info: object, seen: set[type]) -> Iterator[type[msgspec.Struct]]:
    """Every struct that a type's description mentions."""
    if isinstance(info, msgspec.inspect.StructType):
        if info.cls in seen:
            return
        seen.add(info.cls)
        yield info.cls
    if isinstance(info, msgspec.Struct):
        info = msgspec.structs.astuple(info)
    if isinstance(info, tuple):
        for part in info:
            yield from _structs(part, seen)


def _packages(definitions: _Definitions, games: Mapping[str, AnyGame]) -> dict[str, Schema]:
    packages = {kind.package: definitions.add(kind) for kind in Package.__subclasses__()}
    packages[GAME_RECORD] = definitions.add(Record)
    state, replay, record, done = (
        definitions.behind(packages[name])
        for name in (GameState.package, GameReplay.package, GAME_RECORD, CommandDone.package)
    )
    state["properties"]["game"] = {"enum": [game.name for game in games.values()]}
    state["allOf"] = [
        _when(_is("phase", "lobby"), _fields(view=_NULL), _fields(view={"type": "object"})),
        _when({"required": ["result"]}, _is("phase", "over")),
    ]
    replay["allOf"], record["allOf"] = [], []
    definitions.behind(packages[GamePreview.package])["allOf"] = [
        _preview_rule(definitions, game) for game in games.values()
    ]
    done |= _refusal_rule(games.values())

    server_events = definitions.events(SERVER_EVENTS)
    all_events = list(server_events)
    for module, game in games.items():
        view = definitions.add(game.view_type, game.name)
        result = definitions.add(game.result_type, game.name)
        events = definitions.events(game.event_types, game.name)
        all_events += events
        state["allOf"].append(
            _when(_is("game", game.name), _fields(view={"anyOf": [view, _NULL]}, result=result))
        )
        replayed = {"anyOf": [reference for _, reference in (*events, *server_events)]}
        replay["allOf"].append(
            _when(
                _fields(summary=_is("game", game.name)),
                _fields(view=view, events={"items": replayed | _fields(id=False, seq=False)}),
            )
        )
        record["allOf"].append(
            _when(_is("game", module), _fields(result={"anyOf": [result, _NULL]}))
        )

    return packages | {
        GAME_EVENT: definitions.name("GameEvent", _event_rule(all_events)),
        NOTICE: definitions.name("Notice", _notice_rule(definitions)),
        CHAR_DATA: definitions.name("CharData", _export_rule(definitions)),
        # These three are written where they are sent, and have no type.
        "Text": definitions.name("Text", _object(text=_STRING)),
        "Char.Login.Default": definitions.name(
            "CharLoginDefault", _object(type={"type": "array", "items": _STRING})
        ),
        "Core.Ping": definitions.name("CorePing", _NULL),
    }


def _notice_rule(definitions: _Definitions) -> Schema:
    kinds = {str(kind.__struct_config__.tag): kind for kind in notice_types()}
    return {"oneOf": [definitions.add(kinds[tag]) for tag in sorted(kinds)]}


def _export_rule(definitions: _Definitions) -> Schema:
    parts = [definitions.behind(definitions.add(kind)) for kind in ExportPart.__subclasses__()]
    return _object(**dict(sorted(item for part in parts for item in part["properties"].items())))


def _preview_rule(definitions: _Definitions, game: AnyGame) -> Schema:
    details, effect = (
        definitions.add(kind, game.name) if kind else _NULL
        for kind in (game.details_type, game.effect_type)
    )
    choices = {"items": _fields(effect={"anyOf": [effect, _NULL]})}
    return _when(_is("game", game.name), _fields(details=details, choices=choices))


def _refusal_rule(games: Iterable[AnyGame]) -> Schema:
    codes = {*map(str, Code), *(code for game in games for code in game.refusal_codes)}
    refused = {"required": ["code", "text"], **_fields(code={"enum": sorted(codes)}, text=_STRING)}
    return _when(_is("ok", True), _fields(code=False, text=False), refused)


def _event_rule(events: Sequence[tuple[str, Schema]]) -> Schema:
    """The schema of an event. It names no game, so it may have any game's form of its type."""
    forms = defaultdict(list)
    for tag, reference in events:
        forms[tag].append(reference)
    return {
        "type": "object",
        "required": ["id", "seq", "type"],
        **_fields(type={"enum": sorted(forms)}),
        "allOf": [_when(_is("type", tag), {"anyOf": forms[tag]}) for tag in sorted(forms)],
    }


def _fields(**fields: Schema | bool) -> Schema:
    return {"properties": fields}


def _is(field: str, value: object) -> Schema:
    return {"properties": {field: {"const": value}}}


def _object(**fields: Schema) -> Schema:
    closed = {"required": list(fields), "additionalProperties": False}
    return {"type": "object", **_fields(**fields), **closed}


def _when(condition: Schema, then: Schema, otherwise: Schema | None = None) -> Schema:
    return {"if": condition, "then": then} | ({"else": otherwise} if otherwise else {})
