"""`tafelrunde admin`: its options, finding the server, and choosing how commands are read."""

import argparse
import io
import os
import sys
from pathlib import Path

from tafelrunde import features  # noqa: F401 - registers the commands
from tafelrunde.admin import registry
from tafelrunde.admin.protocol import Failure
from tafelrunde.console.shell import Shell, complain, on_terminal, piped_line

_INTERRUPTED = 130


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _add_options(parser)
    parser.add_argument(
        "words",
        nargs=argparse.REMAINDER,
        metavar="COMMAND ...",
        help="without one, commands are read from the terminal or standard input",
    )
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.usage = "%(prog)s [--config FILE] [--data-dir DIR] [--json] [COMMAND ...]"
    parser.epilog = f"commands:\n{registry.overview()}"


def _add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="the server's config file")
    parser.add_argument("--data-dir", metavar="DIR", help="the server's data folder")
    parser.add_argument("--json", action="store_true", help="answer with one line of JSON")


def run(args: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # names have umlauts, in any locale
    try:
        return 0 if _run(args, _command_words(args)) else 1
    except Failure as failure:
        complain(failure, args.json)
        return 1
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:
        # As in `who --all | head`. The flush at exit must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _run(args: argparse.Namespace, words: list[str]) -> bool:
    needs_server = not words or registry.find(words[0]).handler is not None
    folder = _data_folder(args.config, args.data_dir) if needs_server else Path()
    shell = Shell(folder, args.json)
    if words:
        return shell.run(words)
    if on_terminal():
        from tafelrunde.console.prompt import converse

        converse(shell)
        return True
    succeeded = True
    while not shell.finished and (line := piped_line()) is not None:
        succeeded &= shell.run_line(line)
    return succeeded


def _command_words(args: argparse.Namespace) -> list[str]:
    """The command and its arguments. Console options among them, up to a `--`, go into `args`."""
    words: list[str] = args.words
    end = words.index("--") if "--" in words else len(words)
    late = argparse.ArgumentParser("tafelrunde admin", add_help=False, allow_abbrev=False)
    _add_options(late)
    _, rest = late.parse_known_args(words[:end], args)
    if "--help" in rest or "-h" in rest:
        return ["help", rest[0]]
    return rest + words[end + 1 :]


def _data_folder(config: Path | None, data_dir: str | None) -> Path:
    if data_dir:
        return Path(os.path.expanduser(data_dir)).absolute()  # noqa: PTH111 (keeps an unknown ~)
    from tafelrunde.config.loader import DEFAULT_FILE, load_config
    from tafelrunde.config.schema import Config
    from tafelrunde.game.textfile import BadFile
    from tafelrunde.game.yamlfile import YamlFile, convert

    try:
        return Path(load_config(config, data_dir=data_dir).data_dir)
    except BadFile as error:
        fault = error
    # A slip in another key must not cut the operator off from the running server.
    path = config or DEFAULT_FILE
    try:
        if data_dir is None and isinstance(keys := YamlFile(path).data, dict):
            named = convert({"data_dir": keys.get("data_dir")}, Config).data_dir
            return path.absolute().parent / Path(named).expanduser()
    except (BadFile, RuntimeError):
        pass
    raise Failure(f"{fault} (--data-dir finds the server without the config)")
