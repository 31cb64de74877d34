"""A change as data, from which both its sentence and its package are rendered."""

from collections.abc import Iterator

from msgspec import Struct

from tafelrunde.output.message import Message

NOTICE = "Notice"


class Notice(Struct, frozen=True, tag_field="type"):
    """Something that has changed. Each subclass is one `type`, and its fields are the data."""

    def sentence(self, reader: str) -> str:
        """What the player of this name reads. Empty if only programs need to know."""
        return ""

    def messages(self, reader: str = "") -> list[Message]:
        data, sentence = Message((), NOTICE, self), self.sentence(reader)
        return [Message((sentence,)), data] if sentence else [data]


def notice_types(base: type[Notice] = Notice) -> Iterator[type[Notice]]:
    """The notices of all modules that have been imported, without their base classes."""
    for kind in base.__subclasses__():
        yield from notice_types(kind) if kind.__subclasses__() else [kind]
