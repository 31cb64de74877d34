"""One row of the result, and the figures that go into it."""

import math
from collections.abc import Sequence
from statistics import median

from msgspec import Struct

from bench.drive import Sample

_BUSY = 0.85
_LATE_SECONDS = 0.005


class Row(Struct, kw_only=True):
    measure: str
    load: str
    result: str
    target: str = ""
    met: bool | None = None
    notes: list[str] = []
    figures: dict[str, object] = {}


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]


def cpu_us(samples: Sequence[Sample]) -> float:
    """The server's CPU time for a line: the median of the repeats."""
    return median(sample.cpu_per_line for sample in samples) * 1e6


def p99_ms(sample: Sample) -> float:
    return percentile(sample.latencies, 0.99) * 1e3


def latency(sample: Sample) -> str:
    middle, worst = median(sample.latencies) * 1e3, max(sample.latencies) * 1e3
    return f"p99 {p99_ms(sample):.1f} ms (median {middle:.1f}, worst {worst:.0f})"


def row(
    measure: str,
    load: str,
    result: str,
    target: str = "",
    met: bool | None = None,
    *,
    runs: dict[str, Sequence[Sample]] | None = None,
    **figures: object,
) -> Row:
    """`runs` are the samples behind it, by server. Each gets a note on how busy both ends were."""
    notes = []
    for name, samples in (runs or {}).items():
        figures[name] = summary = _summary(samples)
        notes.append(f"{name}: {_note(summary)}")
    return Row(
        measure=measure,
        load=load,
        result=result,
        target=target,
        met=met,
        notes=notes,
        figures=figures,
    )


class _Summary(Struct, omit_defaults=True):
    lines: int
    lines_per_second: float
    bytes_per_line: float
    cpu_us: float
    cpu_us_by_repeat: list[float]
    server_busy: float
    generator_busy: float
    generator_was_the_limit: bool
    generator_late_p99_ms: float | None
    latency_ms: dict[str, float] = {}


def _summary(samples: Sequence[Sample]) -> _Summary:
    seconds, lines = sum(s.seconds for s in samples), sum(s.lines for s in samples)
    server = sum(s.server_cpu for s in samples) / seconds
    generator = sum(s.generator_cpu for s in samples) / seconds
    lateness = [late for s in samples for late in s.lateness]
    latencies = [wait for s in samples for wait in s.latencies]
    late = percentile(lateness, 0.99) if lateness else None
    marks = {"p50": 0.5, "p90": 0.9, "p99": 0.99, "p99.9": 0.999, "max": 1} if latencies else {}
    return _Summary(
        lines,
        lines / seconds,
        sum(s.received_bytes for s in samples) / lines,
        cpu_us(samples),
        [s.cpu_per_line * 1e6 for s in samples],
        server,
        generator,
        server < _BUSY <= generator if late is None else _spoils(late, latencies),
        None if late is None else late * 1e3,
        {name: percentile(latencies, share) * 1e3 for name, share in marks.items()},
    )


def _spoils(late: float, latencies: Sequence[float]) -> bool:
    """Whether the generator's lateness is a good part of the latency that it reports."""
    return late > _LATE_SECONDS and late > percentile(latencies, 0.99) / 4


def _note(summary: _Summary) -> str:
    note = (
        f"{summary.lines_per_second:,.0f} lines/s at {summary.cpu_us:,.0f} µs, "
        f"server {summary.server_busy:.0%} busy, generator {summary.generator_busy:.0%}"
    )
    if summary.generator_late_p99_ms is not None:
        note += f" and {summary.generator_late_p99_ms:.1f} ms late at p99"
    if summary.generator_was_the_limit:
        return f"{note}; THE GENERATOR WAS THE LIMIT"
    if summary.generator_late_p99_ms is None and summary.server_busy < _BUSY:
        return f"{note}; neither was saturated (waiting for the disk, each other or a core)"
    return note
