"""Report every mistake in the specs, and run their examples."""

from __future__ import annotations

import argparse

from opgen.cli import options, terminal
from opgen.cli.terminal import counted


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_selection(parser)
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    selection = options.selection(args)
    from opgen.check.checker import check_specs

    with terminal.ProgressLine("Checking") as progress:
        findings = check_specs(selection, progress)
    diagnostics = findings.diagnostics
    if args.json:
        listed = terminal.diagnostics_as_json(diagnostics)
        terminal.print_json(
            {"diagnostics": listed, "ops": findings.ops, "examples": findings.examples}
        )
    else:
        terminal.show_diagnostics(diagnostics)
        checked = f"{counted(findings.ops, 'op')} and {counted(findings.examples, 'example')}"
        print(f"Checked {checked}: {terminal.tally(diagnostics) or 'no mistakes'}.")
    return int(any(args.strict or d.severity == "error" for d in diagnostics))
