"""Fitting loose data to a declared type, with errors in plain words.

The type decides what a word means, so `no` is a name where a name is due, and "4000" a number.
This module reads the words and keeps track of the place. msgspec checks and builds the values.
"""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import inspect as types

from tafelrunde.game.words import closest, listing

KeyPath = tuple[str | int, ...]
"""Keys, and places in lists counted from 0."""

_WHOLE = re.compile(r"[-+]?[0-9]{1,30}(_[0-9]{3}){0,9}")
_DECIMAL = re.compile(r"[-+]?([0-9]+(_[0-9]{3})*\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
_MISSING = re.compile(r"Object missing required field `(.*)`")
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_SECTIONS = (types.StructType, types.DictType)
_LISTS = (types.ListType, types.VarTupleType, types.SetType, types.FrozenSetType)
_CONSTRAINTS = {
    "ge": "must be at least {}",
    "gt": "must be more than {}",
    "le": "must be at most {}",
    "lt": "must be less than {}",
    "min_length": "the length must be at least {}",
    "max_length": "the length must be at most {}",
    "pattern": "must be a text of the form {}",
}


class Misfit(Exception):
    """The value at a path is wrong."""

    def __init__(self, path: KeyPath, cause: str) -> None:
        keys = "".join(
            f"[{step + 1}]" if isinstance(step, int) else f".{_key(step)}" for step in path
        ).removeprefix(".")
        super().__init__(f"{keys}: {cause}" if keys else cause)
        self.path = path


def fit(data: object, kind: Any) -> Any:
    """The data as an instance of `kind`. Raises `Misfit`."""
    return _build(_fit(data, types.type_info(kind), ()), kind, ())


# One `msgspec.convert(strict=False)` is not enough for files that people write. It refuses `010`,
# `12_000`, `yes`, a name of digits and an emptied section, reads the German thousand `1.000` as 1,
# and names neither the choices nor the nearest key.
def _fit(value: object, kind: types.Type, path: KeyPath) -> object:
    if isinstance(kind, types.Metadata):
        return _fit(value, kind.type, path)
    if isinstance(kind, types.UnionType):
        return _fit_union(value, kind.types, path)
    wanted, meaning = _meaning(value, kind)
    if wanted is None:
        return value
    if meaning is None:
        raise Misfit(path, f"expected {wanted}, but found {_shown(value)}")
    _check(meaning, value, kind, path)
    if isinstance(kind, types.StructType):
        return _fit_struct(meaning, kind, path)
    if isinstance(kind, types.DictType):
        return _fit_dict(meaning, kind, path)
    if isinstance(kind, types.TupleType):
        if len(meaning) != len(kind.item_types):
            raise Misfit(path, f"the length must be {len(kind.item_types)}, not {len(meaning)}")
        return [_fit(item, kind.item_types[i], (*path, i)) for i, item in enumerate(meaning)]
    if isinstance(kind, _LISTS):
        return [_fit(item, kind.item_type, (*path, i)) for i, item in enumerate(meaning)]
    return meaning


def _meaning(value: object, kind: types.Type) -> tuple[str | None, Any]:
    """What the type wants in plain words, and the value read that way, or None if it cannot be.

    Both are None for a type that is left to msgspec alone.
    """
    is_word = isinstance(value, str | int | float)
    word = str(value).lower() if isinstance(value, bool) else str(value) if is_word else ""
    digits = word.strip()
    match kind:
        case types.StructType() | types.DictType():
            section = dict(value or {}) if isinstance(value, Mapping | None) else None
            return "lines of the form 'key: value'", section
        case _ if isinstance(kind, (types.TupleType, *_LISTS)):
            items = list(value or ()) if isinstance(value, list | tuple | None) else None
            return "a list, each entry beginning with '- '", items
        case types.StrType():
            return "a text", word if is_word else None
        case types.IntType():
            return "a whole number", int(digits) if _WHOLE.fullmatch(digits) else None
        case types.FloatType():
            finite = _DECIMAL.fullmatch(digits) and math.isfinite(float(digits))
            return "a number such as 90 or 1.5", float(digits) if finite else None
        case types.BoolType():
            return "true or false", _TRUTHS.get(word.lower())
        case types.LiteralType() | types.EnumType():
            choices = kind.values if isinstance(kind, types.LiteralType) else kind.cls
            by_word = {str(choice): choice for choice in msgspec.to_builtins(list(choices))}
            return _either(list(by_word)), by_word.get(word) if is_word else None
    return None, None


def _fit_union(value: object, kinds: Sequence[types.Type], path: KeyPath) -> object:
    options = [kind for kind in kinds if not isinstance(kind, types.NoneType)]
    if value is None and len(options) < len(kinds):
        return None
    tagged: dict[Any, types.StructType]
    tagged = {kind.tag: kind for kind in options if isinstance(kind, types.StructType)}
    if len(tagged) > 1 and isinstance(value, Mapping):
        field = next(iter(tagged.values())).tag_field or ""
        tag = _fit(value.get(field), types.LiteralType(tuple(tagged)), (*path, field))
        return _fit(value, tagged[tag], path)
    meanings = [_meaning(value, kind) for kind in options]
    if all(wanted and meaning is None for wanted, meaning in meanings):
        either = " or ".join(dict.fromkeys(wanted or "" for wanted, _ in meanings))
        raise Misfit(path, f"expected {either}, but found {_shown(value)}")
    misfits = []
    # Any word fits a text, so the other kinds are tried first.
    for kind in sorted(options, key=lambda kind: isinstance(kind, types.StrType)):
        try:
            return _fit(value, kind, path)
        except Misfit as misfit:
            misfits.append(misfit)
    raise max(misfits, key=lambda misfit: (len(misfit.path), len(str(misfit))))


def _fit_struct(section: dict[Any, object], kind: types.StructType, path: KeyPath) -> object:
    fields = {field.encode_name: field for field in kind.fields}
    given: dict[str, object] = {}
    for key, value in section.items():
        if field := fields.get(key):
            # A section or list whose lines are all commented out keeps its default.
            blank = value is None and isinstance(field.type, (*_SECTIONS, *_LISTS))
            if field.required or not blank:
                given[key] = _fit(value, field.type, (*path, key))
        elif key == kind.tag_field and kind.tag is not None:
            given[key] = _fit(value, types.LiteralType((kind.tag,)), (*path, key))
        elif kind.forbid_unknown_fields:
            raise Misfit((*path, str(key)), f"unknown key; {_advice(str(key), kind)}")
    return _build(given, kind.cls, path)


def _advice(key: str, kind: types.StructType) -> str:
    known = [field.encode_name for field in kind.fields]
    if not known:
        return "there are no keys here"
    if nearest := closest(key.lower(), known):
        return f"did you mean '{nearest}'?"
    if homes := [field.encode_name for field in kind.fields if key in _keys_of(field.type)]:
        return f"it belongs, indented, under {_either(homes)}"
    if longer := [name for name in known if key.lower() in name or name in key.lower()]:
        return f"did you mean {_either(longer)}?"
    return f"the keys here are {listing(known, 'and')}"


def _keys_of(kind: types.Type) -> list[str]:
    return [f.encode_name for f in kind.fields] if isinstance(kind, types.StructType) else []


def _fit_dict(section: dict[Any, object], kind: types.DictType, path: KeyPath) -> object:
    fitted = {}
    for key, value in section.items():
        here = (*path, str(key))
        fitted_key = _fit(key, kind.key_type, here)
        if fitted_key in fitted:
            raise Misfit(here, "this key is given twice")
        fitted[fitted_key] = _fit(value, kind.value_type, here)
    return fitted


def _check(meaning: Any, written: object, kind: types.Type, path: KeyPath) -> None:
    """Check a value against its type's limits, one by one, so that the error can name the limit."""
    for name, demand in _CONSTRAINTS.items():
        if (limit := getattr(kind, name, None)) is not None:
            try:
                msgspec.convert(meaning, Annotated[type(meaning), msgspec.Meta(**{name: limit})])
            except msgspec.ValidationError:
                shown = _shown(meaning) if isinstance(meaning, str) else str(written).strip()
                found = len(meaning) if name.endswith("length") else shown
                raise Misfit(path, f"{demand.format(limit)}, not {found}") from None


def _build(value: object, kind: Any, path: KeyPath) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        cause = _MISSING.sub(r"the key '\1' is missing", str(error))
        raise Misfit(path, " ".join(cause.split())) from None


def _shown(value: object) -> str:
    if isinstance(value, Mapping):
        return "keys with values"
    if isinstance(value, list | tuple):
        return "a list"
    return "no value" if value is None else repr(value[:60] if isinstance(value, str) else value)


def _either(words: Sequence[str]) -> str:
    return listing([f"'{word}'" for word in words], "or")


def _key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key) else repr(key[:60])
