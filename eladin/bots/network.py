"""A small neural network in plain Python, and the file that holds its weights.

Python is slow at loops and fast at adding long integers. So each row of weights is packed into one
integer, with a lane of 64 bits for each unit, and one addition serves a whole layer.
"""

import struct
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from operator import mul

import msgspec

WEIGHTS_FILE = "weights.msgpack"
SCALE = 1 << 12
"""The integer as which a weight of 1 is stored."""

_LANE_BITS = 64
_LANE_ZERO = 1 << (_LANE_BITS - 1)


class StoredLayer(msgspec.Struct, frozen=True):
    """One layer, as little-endian 16-bit integers: `width` biases, then a row for each input."""

    width: int
    numbers: bytes


class _Layer:
    def __init__(self, stored: StoredLayer, input_scale: int) -> None:
        biases, *rows = struct.iter_unpack(f"<{stored.width}h", stored.numbers)
        self._lanes = struct.Struct(f"<{stored.width}Q")
        self._zero = int.from_bytes(self._lanes.pack(*[_LANE_ZERO] * stored.width), "little")
        self._biases = self._pack(biases) * input_scale
        self.rows = [self._pack(row) for row in rows]

    def _pack(self, row: Sequence[int]) -> int:
        lanes = self._lanes.pack(*[weight + _LANE_ZERO for weight in row])
        return int.from_bytes(lanes, "little") - self._zero

    def lanes(self, weighted_rows: Iterable[int]) -> tuple[int, ...]:
        """Each unit's sum, plus `_LANE_ZERO`, which keeps a lane from borrowing from the next."""
        total = sum(weighted_rows, self._zero + self._biases)
        return self._lanes.unpack(total.to_bytes(self._lanes.size, "little"))


class Network:
    """Gives the log-odds of winning a position, from sparse inputs and rectified hidden layers."""

    def __init__(self, weights: bytes) -> None:
        stored = msgspec.msgpack.decode(weights, type=list[StoredLayer])
        self._first, *self._later = (
            _Layer(layer, SCALE**depth) for depth, layer in enumerate(stored)
        )
        self._output_scale: int = SCALE ** len(stored)

    def value(self, active: Iterable[int]) -> float:
        rows = self._first.rows
        lanes = self._first.lanes([rows[number] for number in active])
        for layer in self._later:
            rectified = [lane - _LANE_ZERO if lane > _LANE_ZERO else 0 for lane in lanes]
            lanes = layer.lanes(map(mul, rectified, layer.rows))
        return (lanes[0] - _LANE_ZERO) / self._output_scale


@cache
def shipped_network() -> Network:
    return Network(files("eladin.bots").joinpath(WEIGHTS_FILE).read_bytes())
