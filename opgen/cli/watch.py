"""Builds again whenever a spec or the settings change: `opgen build --watch`."""

from __future__ import annotations

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from opgen.cli import options
from opgen.cli.failures import reporting
from opgen.diagnostics import SpecError
from opgen.errors import UsageError
from opgen.settings.project import find_project
from opgen.spec.folder import SUFFIXES

# How often the settings are looked at.
_TICK_MS = 300


def watch(build: Callable[[argparse.Namespace], int], args: argparse.Namespace) -> NoReturn:
    """Until Ctrl-C. Wrong usage ends it only at the start."""
    try:
        import watchfiles
    except ImportError:
        raise UsageError("--watch needs watchfiles: pip install 'opgen[lsp]'") from None

    def build_once() -> None:
        reporting(build, args)
        sys.stdout.flush()
        print("Watching for changes. Press Ctrl-C to stop.", file=sys.stderr)

    options.selection(args)
    while True:
        state = folder, _, output, _ = _state(args)
        if folder is None:
            build_once()
            while _state(args) == state:
                time.sleep(_TICK_MS / 1000)
            continue
        # The first tick comes once the watch is set up, so no edit during the first build is lost.
        ticks = watchfiles.watch(
            folder, watch_filter=None, rust_timeout=_TICK_MS, yield_on_timeout=True
        )
        for count, changes in enumerate(ticks):
            if _state(args) != state:
                break
            if not count or any(_matters(Path(path), folder, output) for _, path in changes):
                build_once()


def _state(args: argparse.Namespace) -> tuple[Path | None, int, Path | None, object]:
    """What to watch depends on the settings, and a checkout may put another folder in its place."""
    try:
        project = find_project()
        folder = options.selection(args, project).folder.resolve()
        return folder, folder.stat().st_ino, (args.output or project.output).resolve(), project
    except (SpecError, UsageError, OSError) as error:
        return None, 0, None, str(error)


def _matters(path: Path, folder: Path, output: Path | None) -> bool:
    if not (output and path.is_relative_to(folder)):
        return False
    if path.is_relative_to(output) and not folder.is_relative_to(output):
        return False
    if any(
        part.startswith(".") or part == "__pycache__" for part in path.relative_to(folder).parts
    ):
        return False
    # A folder that is moved in or out is reported without its files.
    is_folder = not path.suffix and not path.is_file() and path.name.isidentifier()
    return is_folder or path.suffix.lower() in (*SUFFIXES, ".py")
