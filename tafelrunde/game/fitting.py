"""Fitting loose data to a declared type, with errors in plain words.

The type decides what a word means, so `no` is a name where a name is due, and "4000" a number.
"""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import inspect as types

from tafelrunde.game.words import closest, listing

KeyPath = tuple[str | int, ...]
"""Keys, and places in lists counted from 0."""

_WHOLE = re.compile(r"[-+]?[0-9]{1,30}(_[0-9]{3}){0,9}")
_DECIMAL = re.compile(r"[-+]?([0-9]+(_[0-9]{3})*\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_LISTS = (types.ListType, types.VarTupleType, types.SetType, types.FrozenSetType)
_SECTIONS = (types.StructType, types.DictType)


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


def _fit(value: object, kind: types.Type, path: KeyPath) -> object:
    match kind:
        case types.Metadata():
            return _fit(value, kind.type, path)
        case types.UnionType():
            return _fit_union(value, kind.types, path)
        case types.StructType():
            return _fit_struct(_section(value, path), kind, path)
        case types.DictType():
            return _fit_dict(_section(value, path), kind, path)
        case types.TupleType():
            items = _items(value, len(kind.item_types), len(kind.item_types), path)
            return [_fit(item, kind.item_types[i], (*path, i)) for i, item in enumerate(items)]
        case _ if isinstance(kind, _LISTS):
            items = _items(value, kind.min_length, kind.max_length, path)
            return [_fit(item, kind.item_type, (*path, i)) for i, item in enumerate(items)]
    return _fit_scalar(value, kind, path)


def _fit_scalar(value: object, kind: types.Type, path: KeyPath) -> object:
    match kind:
        case types.IntType() | types.FloatType():
            return _fit_number(value, kind, path)
        case types.StrType():
            return _fit_text(value, kind, path)
        case types.BoolType():
            truth = _TRUTHS.get(_word(value, "true or false", path).lower())
            if truth is None:
                raise _expected("true or false", value, path)
            return truth
        case types.LiteralType():
            return _fit_choice(value, kind.values, path)
        case types.EnumType():
            return _fit_choice(value, [member.value for member in kind.cls], path)
    return value


def _fit_union(value: object, kinds: Sequence[types.Type], path: KeyPath) -> object:
    options = [kind for kind in kinds if not isinstance(kind, types.NoneType)]
    if value is None and len(options) < len(kinds):
        return None
    tagged = {kind.tag: kind for kind in options if isinstance(kind, types.StructType)}
    if len(tagged) > 1 and isinstance(value, Mapping):
        field = next(iter(tagged.values())).tag_field or ""
        tag = _fit_choice(value.get(field), list(tagged), (*path, field))
        return _fit(value, tagged[tag], path)
    misfits = []
    # Any word fits a text, so the other kinds are tried first.
    for kind in sorted(options, key=lambda kind: isinstance(kind, types.StrType)):
        try:
            return _fit(value, kind, path)
        except Misfit as misfit:
            misfits.append(misfit)
    raise max(misfits, key=lambda misfit: (len(misfit.path), len(str(misfit))))


def _fit_struct(section: Mapping[Any, object], kind: types.StructType, path: KeyPath) -> object:
    fields = {field.encode_name: field for field in kind.fields}
    given: dict[str, object] = {}
    for key, value in section.items():
        if key == kind.tag_field:
            given[key] = _fit_choice(value, [kind.tag], (*path, key))
        elif key not in fields:
            if kind.forbid_unknown_fields:
                raise Misfit((*path, str(key)), f"unknown key; {_advice(str(key), kind)}")
        elif value is not None or fields[key].required or not _may_be_blank(fields[key].type):
            given[key] = _fit(value, fields[key].type, (*path, key))
    for key, field in fields.items():
        if field.required and key not in given:
            raise Misfit(path, f"the key '{key}' is missing")
    return _build(given, kind.cls, path)


def _may_be_blank(kind: types.Type) -> bool:
    """A section or list whose lines are all commented out keeps its default."""
    return isinstance(kind, (*_SECTIONS, *_LISTS))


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


def _fit_dict(section: Mapping[Any, object], kind: types.DictType, path: KeyPath) -> object:
    _check_length(len(section), kind.min_length, kind.max_length, "entries", path)
    fitted = {}
    for key, value in section.items():
        here = (*path, str(key))
        fitted_key = _fit(key, kind.key_type, here)
        if fitted_key in fitted:
            raise Misfit(here, "this key is given twice")
        fitted[fitted_key] = _fit(value, kind.value_type, here)
    return fitted


def _fit_number(value: object, kind: types.IntType | types.FloatType, path: KeyPath) -> float:
    whole = isinstance(kind, types.IntType)
    wanted = "a whole number" if whole else "a number such as 90 or 1.5"
    word = _word(value, wanted, path).strip()
    if not (_WHOLE if whole else _DECIMAL).fullmatch(word) or not math.isfinite(float(word)):
        raise _expected(wanted, value, path)
    number = int(word) if whole else float(word)
    for bound, broken in (
        (f"at least {kind.ge}", kind.ge is not None and number < kind.ge),
        (f"more than {kind.gt}", kind.gt is not None and number <= kind.gt),
        (f"at most {kind.le}", kind.le is not None and number > kind.le),
        (f"less than {kind.lt}", kind.lt is not None and number >= kind.lt),
    ):
        if broken:
            raise Misfit(path, f"must be {bound}, not {word}")
    return number


def _fit_text(value: object, kind: types.StrType, path: KeyPath) -> str:
    text = _word(value, "a text", path)
    _check_length(len(text), kind.min_length, kind.max_length, "characters", path)
    if kind.pattern is not None and not re.search(kind.pattern, text):
        raise _expected(f"a text of the form {kind.pattern}", value, path)
    return text


def _fit_choice(value: object, choices: Sequence[Any], path: KeyPath) -> Any:
    by_word = {str(choice): choice for choice in choices}
    wanted = _either(list(by_word))
    word = _word(value, wanted, path)
    if word not in by_word:
        raise _expected(wanted, value, path)
    return by_word[word]


def _build(value: object, kind: Any, path: KeyPath) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise Misfit(path, " ".join(str(error).split())) from None


def _section(value: object, path: KeyPath) -> Mapping[Any, object]:
    if value is None:
        return {}
    if not isinstance(value, Mapping):
        raise _expected("lines of the form 'key: value'", value, path)
    return value


def _items(value: object, least: int | None, most: int | None, path: KeyPath) -> Sequence[object]:
    items = () if value is None else value
    if not isinstance(items, list | tuple):
        raise _expected("a list, each entry beginning with '- '", value, path)
    _check_length(len(items), least, most, "entries", path)
    return items


def _word(value: object, wanted: str, path: KeyPath) -> str:
    if not isinstance(value, str | int | float):
        raise _expected(wanted, value, path)
    return str(value).lower() if isinstance(value, bool) else str(value)


def _check_length(
    length: int, least: int | None, most: int | None, unit: str, path: KeyPath
) -> None:
    if least is not None and length < least:
        raise Misfit(path, f"too few {unit}: {length}, and the least is {least}")
    if most is not None and length > most:
        raise Misfit(path, f"too many {unit}: {length}, and the most is {most}")


def _expected(wanted: str, value: object, path: KeyPath) -> Misfit:
    if value is None:
        found = "no value"
    elif isinstance(value, Mapping):
        found = "keys with values"
    elif isinstance(value, list | tuple):
        found = "a list"
    else:
        found = repr(value[:60] if isinstance(value, str) else value)
    return Misfit(path, f"expected {wanted}, but found {found}")


def _either(words: Sequence[str]) -> str:
    return listing([f"'{word}'" for word in words], "or")


def _key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key) else repr(key[:60])
