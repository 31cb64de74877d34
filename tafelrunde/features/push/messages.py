"""What clients receive about the devices that get pushes."""

from collections.abc import Sequence

from msgspec import Struct

from tafelrunde.output.packages import ExportPart, Package


class ListedDevice(Struct, frozen=True):
    number: int
    name: str
    service: str
    """The host of its push service."""
    added: int


class CharDevices(Package, frozen=True):
    """Your devices, and whether the server sends pushes at all."""

    package = "Char.Devices"
    available: bool
    devices: Sequence[ListedDevice]


class PushExport(ExportPart, frozen=True):
    devices: Sequence[ListedDevice]
