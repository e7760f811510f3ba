"""List the ops and what they do."""

from __future__ import annotations

import argparse
import functools
import re
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from opgen.build.selection import Selection
from opgen.cli import options, terminal
from opgen.cli.lookup import project_specs, shelves_of
from opgen.diagnostics import printable

if TYPE_CHECKING:
    from opgen.build.units import Unit


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "patterns", nargs="*", metavar="OPS", help="just these ops, globs or namespaces"
    )
    options.add_catalog(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    from opgen.catalog.cache import cached
    from opgen.fingerprint import digest

    own = project_specs() if args.specs is None else None
    # A project lists its own ops, and a pattern may also find shipped ones.
    folders = [None, own] if own and args.patterns else [own or args.specs]
    ops = {
        (namespace, name): row
        for folder in folders
        for namespace, shelf in shelves_of(folder).items()
        for unit in shelf.units
        for name, row in cached(digest("list", unit.key), functools.partial(_read, unit)).items()
    }
    selection = Selection(Path(), patterns=tuple(args.patterns))
    selection.check_patterns(ops)
    rows = [{"op": ".".join(op), **ops[op]} for op in sorted(ops) if selection.has_op(*op)]
    if args.json:
        terminal.print_json(rows)
        return 0
    width = max(len(row["op"]) for row in rows)
    columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    for row in rows:
        sentence = re.split(r"(?<=\.) ", " ".join(row["doc"].split()))[0]
        print(printable(f"{row['op']:{width}}  {sentence}"[:columns].rstrip()))
    return 0


def _read(unit: Unit) -> dict[str, dict[str, Any]]:
    rows: dict[str, dict[str, Any]] = {}
    for spec, since, name in unit.versions():
        row = rows.setdefault(name, {"spec": unit.relative, "versions": []})
        row["versions"].append(since)
        row["doc"] = spec.doc
    return rows
