"""Proves that a rule holds for all sizes, and compares two rules. It needs `opgen[prove]`."""

from __future__ import annotations

from collections.abc import Iterable
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from opgen.diagnostics import Diagnostic
    from opgen.ir.rule import Op

MISSING = "proofs need the package z3-solver: pip install 'opgen[prove]'"


def require_solver() -> None:
    if find_spec("z3") is None:
        raise ModuleNotFoundError(MISSING, name="z3")


def diagnostics(ops: Iterable[Op]) -> list[Diagnostic]:
    """What `opgen prove` reports of the compiled ops of one file."""
    require_solver()
    from opgen.prover.bounds import RANK
    from opgen.prover.proving import diagnostics_of, prove_ops

    return diagnostics_of(prove_ops(ops, RANK))
