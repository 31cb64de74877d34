"""The results as a table and as JSON."""

import os
import platform
import re
from collections.abc import Sequence
from pathlib import Path

import msgspec

from bench.run import Outcome
from bench.sizes import Sizes

_VERDICTS = {True: "met", False: "MISSED", None: ""}


def table(outcomes: Sequence[Outcome], judged: bool) -> str:
    cells = [("Measure", "Load", "Result", "Target", "Met")]
    notes = []
    for outcome in outcomes:
        if outcome.fault is not None:
            cells.append((outcome.scenario, "", "FAILED", "", ""))
            notes.append(f"{outcome.scenario}: FAILED: {outcome.fault}")
        for row in outcome.rows:
            verdict = _VERDICTS[row.met if judged else None]
            cells.append((row.measure, row.load, row.result, row.target, verdict))
            notes += (f"{outcome.scenario}, {note}" for note in row.notes)
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in cells]
    lines.insert(1, "  ".join("-" * width for width in widths))
    return "\n".join([*lines, "", *notes])


def write_json(path: Path, outcomes: Sequence[Outcome], sizes: Sizes, pinned: bool) -> None:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    machine = {
        "cpu": model[1] if model else platform.machine(),
        "cores": os.cpu_count(),
        "pinned": pinned,
        "python": platform.python_version(),
        "system": platform.platform(),
    }
    results = {"machine": machine, "sizes": sizes, "scenarios": outcomes}
    path.write_bytes(msgspec.json.format(msgspec.json.encode(results)) + b"\n")
