import json
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from pstats import Stats

import pytest

from bench.run import NAMES

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmark needs Linux")


def start(tmp_path, *arguments):
    (tmp_path / "data").mkdir()
    places = ["--folder", tmp_path / "data", "--json", tmp_path / "results.json"]
    return subprocess.Popen(
        [sys.executable, "-m", "bench", "--quick", *places, *arguments],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def finish(bench, tmp_path):
    """What it has printed, once it has left nothing behind."""
    try:
        printed = "".join(bench.communicate())
    finally:
        bench.kill()
    assert not list((tmp_path / "data").iterdir())
    assert not [line for line in command_lines() if bytes(tmp_path / "data") in line]
    return printed


def command_lines():
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            yield path.read_bytes()
        except OSError:
            continue


@pytest.mark.timeout(600)
def test_every_scenario_runs_and_reports(tmp_path):
    bench = start(tmp_path)
    printed = finish(bench, tmp_path)
    assert bench.returncode == 0, printed

    scenarios = json.loads((tmp_path / "results.json").read_text())["scenarios"]
    assert [scenario["scenario"] for scenario in scenarios] == list(NAMES)
    for scenario in scenarios:
        assert scenario["rows"]
        for row in scenario["rows"]:
            assert row["load"]
            assert row["measure"] in printed
            assert row["result"] in printed
    figures = {scenario["scenario"]: scenario["rows"][0]["figures"] for scenario in scenarios}
    for name in ("eladin-text", "eladin-json", "druiden-text", "druiden-json"):
        answered = figures[name]["stored_actions"] + figures[name]["openers"]
        assert answered >= figures[name]["tafelrunde"]["lines"] > 0
    assert figures["durability"]["stored_actions"] > figures["crowd"]["tafelrunde"]["lines"] > 0
    *_, deadlines = scenarios[NAMES.index("sleeping")]["rows"]
    assert deadlines["figures"]["tafelrunde"]["lines"] > 0
    assert figures["soak"]["visits"] > 0
    _, pause = scenarios[NAMES.index("soak")]["rows"]
    assert pause["figures"]["probes"] > 0


def test_a_prefix_runs_the_server_under_a_profiler(tmp_path):
    profile = tmp_path / "profile"
    prefix = shlex.join([sys.executable, "-m", "cProfile", "-o", str(profile)])
    bench = start(tmp_path, "eladin-json", "--server-prefix", prefix)
    printed = finish(bench, tmp_path)
    assert bench.returncode == 0, printed
    assert any("eladin" in file for file, _, _ in Stats(str(profile)).stats)


def test_a_server_that_does_not_start_fails_the_run(tmp_path):
    prefix = shlex.join([sys.executable, "-c", "raise SystemExit('kaputt')"])
    bench = start(tmp_path, "chat", "--server-prefix", prefix)
    assert "chat: FAILED: the server does not start: kaputt" in finish(bench, tmp_path)
    assert bench.returncode == 1


def test_an_interrupted_run_cleans_up(tmp_path):
    bench = start(tmp_path, "soak")
    assert bench.stderr.readline() == "soak ...\n"
    bench.send_signal(signal.SIGTERM)
    assert "Traceback" not in finish(bench, tmp_path)
    assert bench.returncode == 1
