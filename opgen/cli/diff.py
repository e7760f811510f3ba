"""Tell whether two ops, spec files or spec folders answer every call alike."""

from __future__ import annotations

import argparse
import dataclasses
import os
from typing import TYPE_CHECKING

from opgen.cli import options, terminal
from opgen.cli.prove import add_rank, check_usage
from opgen.errors import UsageError

if TYPE_CHECKING:
    from opgen.prover.comparing import Version
    from opgen.prover.results import Comparisons


def configure(parser: argparse.ArgumentParser) -> None:
    what = "a spec folder, a spec file, or an op such as onnx.Squeeze@11"
    parser.add_argument("first", metavar="A", help=what)
    parser.add_argument("second", metavar="B", help="another of the same kind")
    parser.add_argument(
        "--match",
        type=options.comma_list,
        action="extend",
        default=[],
        metavar="X=Y",
        help="the input or attribute X of A is Y of B "
        "(default: attributes by name, and inputs by position)",
    )
    parser.add_argument(
        "--only",
        type=options.comma_list,
        action="extend",
        default=[],
        metavar="OPS",
        help="of two folders or files, just these ops, globs or namespaces",
    )
    add_rank(parser)
    options.add_catalog(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    check_usage(args)
    match = {}
    for pair in args.match:
        left, _, right = pair.partition("=")
        if not left or not right:
            raise UsageError(f"--match takes pairs such as `axis=dim`, not `{pair}`")
        match[left.strip()] = right.strip()
    found = _compared(args, match)
    if args.json:
        listed = [dataclasses.asdict(it) for it in found.comparisons]
        terminal.print_json({"verdict": found.verdict, "unchanged": found.unchanged, "ops": listed})
    else:
        print(*found.comparisons, *[found.summary] * _is_path(args.first), sep="\n")
    return int(not found)


def _is_path(word: str) -> bool:
    return os.path.exists(word) or os.sep in word or word.lower().endswith((".yaml", ".yml"))


def _compared(args: argparse.Namespace, match: dict[str, str]) -> Comparisons:
    from opgen.build.selection import select
    from opgen.prover.comparing import compare
    from opgen.prover.matching import WrongMatch
    from opgen.prover.results import Comparisons
    from opgen.prover.trees import compare_specs

    words = args.first, args.second
    if any(map(_is_path, words)):
        first, second = (select(word, args.only) for word in words)
        with terminal.ProgressLine("Comparing") as progress:
            return compare_specs(first, second, args.rank, match, progress)
    if args.only:
        raise UsageError("--only is for folders and files, and these are ops")
    try:
        return Comparisons(
            (compare(_op(words[0], args), _op(words[1], args), args.rank, match),), 0
        )
    except WrongMatch as error:
        raise UsageError(str(error)) from None


def _op(word: str, args: argparse.Namespace) -> Version:
    from opgen.cli.lookup import find_op
    from opgen.prover.comparing import Version

    name, at, number = word.partition("@")
    if at and not (number.isascii() and number.isdigit() and len(number) < 11):
        raise UsageError(f"an opset is a number, as in `{name}@11`, not `{number}`")
    opset = int(number) if at else None
    definition, version = find_op(name, args.specs, opset)
    rule = next(it for it in definition.op.rules if it.since == version.signature.since)
    return Version(definition.op, rule, opset)
