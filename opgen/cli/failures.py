"""Turns a command's failure into its message and its exit status."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable

from opgen.cli import terminal
from opgen.diagnostics import SpecError
from opgen.errors import OutputError, UsageError

FAULT, WRONG_USAGE = 1, 2


def reporting(run: Callable[[argparse.Namespace], int], args: argparse.Namespace) -> int:
    try:
        return int(run(args))
    except SpecError as error:
        if getattr(args, "json", False):
            terminal.print_json({"diagnostics": terminal.diagnostics_as_json(error.diagnostics)})
        else:
            terminal.show_diagnostics(error.diagnostics)
            print(f"Stopped by {terminal.tally(error.diagnostics)}.", file=sys.stderr)
        return FAULT
    except (UsageError, OutputError, ValueError) as error:
        from opgen.runtime.errors import ShapeError

        if isinstance(error, ValueError) and not isinstance(error, ShapeError):
            raise
        if getattr(args, "json", False):
            terminal.print_json({"error": str(error)})
        terminal.say("error", str(error))
        return WRONG_USAGE if isinstance(error, UsageError) else FAULT
