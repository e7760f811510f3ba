"""The `opgen` command. Each subcommand is a module here, with `configure` and `run`."""

from __future__ import annotations

import argparse
import atexit
import gc
import importlib
import io
import os
import re
import sys
from collections.abc import Sequence
from typing import Any

from opgen.cli import terminal
from opgen.cli.failures import FAULT, reporting

COMMANDS = (
    "build",
    "check",
    "prove",
    "diff",
    "model",
    "infer",
    "list",
    "show",
    "new",
    "schema",
    "lsp",
)

# What a shell reports for a process that SIGINT or SIGPIPE ended.
INTERRUPTED, BROKEN_PIPE = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        # The process is ours, and nearly all that it allocates stays alive: modules above all.
        gc.set_threshold(500_000)
        atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return INTERRUPTED
    except OSError as error:
        # Python flushes once more as it exits, which would fail the same way.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return BROKEN_PIPE
        terminal.say("error", f"{error.filename or 'cannot print'}: {error.strerror or error}")
        return FAULT
    return status


def _run(argv: Sequence[str]) -> int:
    parser, commands = _parsers()
    try:
        if argv and argv[0] in commands:
            # Unlike `parse_args`, this lets options stand between the positional arguments.
            # The space keeps a shape such as `-1,3` from looking like an option.
            rest = [f" {word}" if re.match(r"-\d+[,:]", word) else word for word in argv[1:]]
            args = commands[argv[0]].parse_intermixed_args(rest)
        else:
            args = parser.parse_args(argv)
    except SystemExit as exit:
        return int(exit.code or 0)
    return reporting(args.run, args)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version  # slow to import

        print("opgen", version("opgen"))
        parser.exit()


def _parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    parser = argparse.ArgumentParser(
        prog="opgen",
        description="Compiles one YAML shape rule per tensor op into Python, C++ and tests.",
        epilog="Exit status: 0 fine, 1 a fault in the specs or shapes, 2 wrong usage.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    commands = {}
    for name in COMMANDS:
        module = importlib.import_module(f"opgen.cli.{name}")
        summary = (module.__doc__ or "").partition("\n")[0]
        commands[name] = subparsers.add_parser(
            name,
            help=summary,
            description=summary,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        commands[name].set_defaults(run=module.run)
        module.configure(commands[name])
    return parser, commands
