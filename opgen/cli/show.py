"""Describe one op: its inputs, attributes, rule and outputs."""

from __future__ import annotations

import argparse

from opgen.cli import options
from opgen.cli.lookup import find_op
from opgen.diagnostics import printable


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_op(parser)
    forms = parser.add_mutually_exclusive_group()
    forms.add_argument("--source", action="store_true", help="print its spec file instead")
    forms.add_argument(
        "--resolved",
        action="store_true",
        help="print this version's spec with all that it inherits",
    )
    forms.add_argument("--python", action="store_true", help="print its Python module instead")


def run(args: argparse.Namespace) -> int:
    from opgen.query.description import docstring
    from opgen.spec.resolved import resolved_text
    from opgen.targets.python.op_modules import module_sources

    definition, version = find_op(args.op, args.specs, args.opset)
    op = definition.op
    rule = next(rule for rule in op.rules if rule.since == version.signature.since)
    if args.source:
        text = op.span.source.text
    elif args.resolved:
        text = resolved_text(op.name, rule.spec)
    elif args.python:
        text = module_sources(op, in_package=True)[1]
    else:
        title = op.full_name
        if (versions := [rule.since for rule in op.rules]) != [1]:
            others = f" (versions: {', '.join(map(str, versions))})" if len(versions) > 1 else ""
            title += f", since opset {version.signature.since}{others}"
        text = f"{title}\nSpec: {definition.path}\n\n{docstring(rule)}"
    print(printable(text.rstrip("\n")))
    return 0
