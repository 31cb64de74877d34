"""`python -m bench`. It exits with 1 if a scenario fails; a missed target is only reported."""

import argparse
import asyncio
import gc
import os
import resource
import shlex
import signal
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

import uvloop
from msgspec.structs import replace

from bench import report
from bench.run import NAMES, Outcome, run
from bench.sizes import QUICK, Sizes
from bench.stage import Stage

_IN_MEMORY = ("tmpfs", "ramfs")


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m bench", description="Measure the server.")
    add = parser.add_argument
    add("scenarios", nargs="*", metavar="SCENARIO", help=f"default: all of {', '.join(NAMES)}")
    add("--quick", action="store_true", help="run tiny, for correctness alone")
    add("--seconds", type=float, help="cut the measuring in each scenario down to this")
    add("--druiden-share", type=float, metavar="X", help="of the crowd's tables; default: 0.25")
    add("--json", type=Path, default="bench-results.json", help="default: %(default)s")
    add("--folder", type=Path, default="/var/tmp", help="for the data; default: %(default)s")
    add(
        "--server-prefix",
        type=shlex.split,
        default=[],
        metavar="CMD",
        help="run server.py with this, such as '.venv/bin/python -m cProfile -o /tmp/profile'",
    )
    args = parser.parse_args()
    if unknown := [name for name in args.scenarios if name not in NAMES]:
        parser.error(f"there is no scenario {unknown[0]}; choose from {', '.join(NAMES)}")
    if args.seconds is not None and not args.seconds > 0:
        parser.error("--seconds must be above 0")
    if args.druiden_share is not None and not 0 <= args.druiden_share <= 1:
        parser.error("--druiden-share must be from 0 to 1")
    for folder in (args.folder, args.json.parent):
        if not folder.is_dir():
            parser.error(f"{folder} is no folder")
    if not args.quick and _file_system(args.folder.resolve()) in _IN_MEMORY:
        parser.error(f"{args.folder} is in memory; name a --folder on a disk")
    return args


def _file_system(folder: Path) -> str:
    mounts = [line.split() for line in Path("/proc/mounts").read_text().splitlines()]
    kinds = {Path(mount[1]): mount[2] for mount in mounts}
    return next((kinds[path] for path in (folder, *folder.parents) if path in kinds), "")


def _sizes(args: argparse.Namespace) -> Sizes:
    sizes = QUICK if args.quick else Sizes()
    if args.druiden_share is not None:
        sizes = replace(sizes, druiden_share=args.druiden_share)
    return sizes if args.seconds is None else sizes.lasting_at_most(args.seconds)


async def _collect(
    wanted: Collection[str], new_stage: Callable[[], Stage], outcomes: list[Outcome]
) -> None:
    task = asyncio.current_task()
    assert task is not None
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    gc.freeze()
    async for outcome in run(wanted, new_stage):
        outcomes.append(outcome)


def main() -> int:
    args = _arguments()
    sizes, cores = _sizes(args), os.sched_getaffinity(0)
    if pinned := len(cores) > 1 and not args.quick:
        os.sched_setaffinity(0, {min(cores)})
        cores = {max(cores)}
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    def new_stage() -> Stage:
        return Stage(sizes, args.folder.resolve(), cores, args.server_prefix)

    outcomes: list[Outcome] = []
    completed = False
    with suppress(asyncio.CancelledError):  # an interrupted run still shows what it has
        uvloop.run(_collect(args.scenarios or NAMES, new_stage, outcomes))
        completed = True
    print(report.table(outcomes, judged=not args.quick))
    report.write_json(args.json, outcomes, sizes, pinned)
    return 0 if completed and all(outcome.fault is None for outcome in outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
