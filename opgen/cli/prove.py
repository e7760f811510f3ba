"""Prove that no valid call trips a formula or breaks an `ensure`, whatever its sizes."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING, Any

from opgen.cli import options, terminal
from opgen.cli.terminal import counted
from opgen.errors import UsageError

if TYPE_CHECKING:
    from opgen.prover.results import Proof


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_selection(parser)
    add_rank(parser)
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    options.add_json(parser)


def add_rank(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rank",
        type=int,
        default=4,
        metavar="N",
        help="cover ranks up to N, and lists of up to twice as many numbers (default: 4)",
    )


def check_usage(args: argparse.Namespace) -> None:
    from opgen.prover import require_solver
    from opgen.prover.bounds import check_rank

    try:
        require_solver()
        check_rank(args.rank)
    except (ModuleNotFoundError, ValueError) as error:
        raise UsageError(str(error)) from None


def run(args: argparse.Namespace) -> int:
    check_usage(args)
    selection = options.selection(args)
    from opgen.diagnostics import in_order
    from opgen.prover.folder import prove_specs
    from opgen.prover.proving import diagnostics_of

    with terminal.ProgressLine("Proving") as progress:
        proofs, mistakes = prove_specs(selection, args.rank, progress)
    diagnostics = in_order([*mistakes, *diagnostics_of(proofs)])
    if args.json:
        listed = terminal.diagnostics_as_json(diagnostics)
        terminal.print_json({"ops": list(map(_as_json, proofs)), "diagnostics": listed})
    else:
        terminal.show_diagnostics(diagnostics)
        for proof in proofs:
            print(proof.summary)
        statuses = [proof.status for proof in proofs]
        counts = [f"{statuses.count(it)} {it}" for it in ("proved", "refuted", "undecided")]
        found = terminal.tally(diagnostics)
        print(f"{counted(len(proofs), 'op version')}: {', '.join(counts)}{found and '; '}{found}.")
    return int(any(args.strict or it.severity == "error" for it in diagnostics))


def _as_json(proof: Proof) -> dict[str, Any]:
    return {
        "op": proof.op,
        "status": proof.status,
        "rank": proof.rank,
        "length": proof.length,
        "assumptions": proof.assumptions,
        "counterexamples": [it.example for it in proof.counterexamples],
        "diagnostics": terminal.diagnostics_as_json(proof.diagnostics),
    }
