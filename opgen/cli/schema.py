"""Print the JSON Schema of a spec, for editors."""

from __future__ import annotations

import argparse

from opgen.cli import terminal


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--namespace", action="store_true", help="print the schema of _namespace.yaml instead"
    )


def run(args: argparse.Namespace) -> int:
    from opgen.spec.schema import namespace_schema, spec_schema

    terminal.print_json(namespace_schema() if args.namespace else spec_schema())
    return 0
