"""Reading YAML files that people write into typed data, with errors that say where and why."""

import re
from pathlib import Path
from typing import TypeVar, cast

import yaml

from tafelrunde.game.fitting import KeyPath, Misfit, fit
from tafelrunde.game.textfile import BadFile, read_text

T = TypeVar("T")

_CONSTANTS = {"": None, "~": None, "null": None, "true": True, "false": False}
_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]{1,15})?")
_MAX_VALUES = 100_000


def load_yaml(path: Path, kind: type[T]) -> T:
    """The contents of a file as `kind`. Raises `BadFile`."""
    return YamlFile(path).read(kind)


def convert(data: object, kind: type[T], where: str = "") -> T:
    """Data from a file as `kind`. Raises `BadFile`, whose message begins with `where`."""
    try:
        return cast(T, fit(data, kind))
    except Misfit as misfit:
        raise BadFile(f"{where}: {misfit}" if where else str(misfit)) from None


class YamlFile:
    """A parsed file that remembers the line of each value."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lines: dict[KeyPath, int] = {}
        # Text copied from a web page has these for its spaces, and nobody can see the difference.
        text = read_text(path).replace("\N{NO-BREAK SPACE}", " ")
        try:
            # `yaml.safe_load` would forget the lines, let a repeated key win in silence, and read
            # `no` as false, `010` as 8 and `1:30` as 90.
            root = yaml.compose(text, yaml.BaseLoader)
            self.data = None if root is None else self._value(root, ())
        except yaml.MarkedYAMLError as error:
            raise self._at(*_syntax_error(error, text)) from None
        except yaml.reader.ReaderError as error:
            line = text.count("\n", 0, error.position) + 1
            raise self._at(line, f"the character U+{error.character:04X} is no text") from None
        except RecursionError:
            raise self._at(None, "the values are nested too deeply") from None

    def read(self, kind: type[T]) -> T:
        try:
            return cast(T, fit(self.data, kind))
        except Misfit as misfit:
            raise self.blame(misfit) from None

    def blame(self, misfit: Misfit) -> BadFile:
        """The error for a wrong value, with the nearest line that the file has for it."""
        path = misfit.path
        while path and path not in self._lines:
            path = path[:-1]
        return self._at(self._lines.get(path), str(misfit))

    def _at(self, line: int | None, cause: str) -> BadFile:
        return BadFile(f"{self._path}, line {line}: {cause}" if line else f"{self._path}: {cause}")

    def _value(self, node: yaml.Node, path: KeyPath) -> object:
        if len(self._lines) > _MAX_VALUES:
            raise self._at(None, f"the file holds more than {_MAX_VALUES} values")
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, path)
        if isinstance(node, yaml.SequenceNode):
            for index, item in enumerate(node.value):
                self._lines[*path, index] = item.start_mark.line + 1
            return [self._value(item, (*path, index)) for index, item in enumerate(node.value)]
        return node.value if cast(yaml.ScalarNode, node).style else _unquoted(node.value)

    def _mapping(self, node: yaml.MappingNode, path: KeyPath) -> dict[str, object]:
        inherited: dict[str, object] = {}
        own: dict[str, object] = {}
        for key_node, value_node in node.value:
            key, line = key_node.value, key_node.start_mark.line + 1
            if not isinstance(key, str):
                raise self._at(line, "a key must be a word, not a list or a section")
            if key in own:
                cause = f"this key is given twice, first in line {self._lines[*path, key]}"
                raise self._at(line, str(Misfit((*path, key), cause)))
            if key == "<<" and isinstance(value_node, yaml.MappingNode):
                inherited |= self._mapping(value_node, path)
            else:
                self._lines[*path, key] = line
                own[key] = self._value(value_node, (*path, key))
        return inherited | own


def _unquoted(word: str) -> object:
    """The value of a word without quotes. A number must read back the same, so `010` is a word."""
    if word in _CONSTANTS:
        return _CONSTANTS[word]
    if _NUMBER.fullmatch(word):
        number = float(word) if "." in word else int(word)
        if str(number) == word:
            return number
    return word


def _syntax_error(error: yaml.MarkedYAMLError, text: str) -> tuple[int | None, str]:
    """The line and the cause, in plainer words than the parser's for the usual slips."""
    problem, context = error.problem or "", error.context or ""
    mark = error.problem_mark
    line = mark.line + 1 if mark else None
    opened = error.context_mark.line + 1 if error.context_mark else line
    if mark and text[mark.index : mark.index + 1] == "\t":
        return line, "YAML does not allow a tab here; use spaces"
    if "escape" in problem or "escape" in context:
        return line, "a backslash is special between double quotes; use single quotes"
    if "quoted scalar" in context:
        return opened, "the quote that opens here is never closed"
    if "flow" in context:
        return opened, "the bracket that opens here lacks a comma or is never closed"
    if "simple key" in context:
        return opened, "expected 'key: value', with a space after the colon"
    if "mapping values" in problem:
        return line, (
            "unexpected colon; check the indentation and the colon of the line before,"
            " and put quotes around a text that contains ': '"
        )
    if "block" in context:
        return line, "this does not fit the lines above; check its indentation and quotes"
    if "single document" in context:
        return line, "a second document begins here; remove the '---'"
    return line, f"this is not valid YAML ({problem}); a text with special signs needs quotes"
