"""`opgen.prove` and `opgen.diff`."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, overload

from opgen.prover import require_solver
from opgen.query.operator import Operator

if TYPE_CHECKING:
    from opgen.prover.comparing import Version
    from opgen.prover.results import Comparison, Comparisons, Proof

Path = str | os.PathLike[str]


def _version(op: Operator) -> Version:
    from opgen.prover.comparing import Version

    return Version(op._find().op, op._rule(), op._opset)


def _check(rank: int) -> None:
    require_solver()
    from opgen.prover.bounds import check_rank

    check_rank(rank)


def prove(op: Operator, *, rank: int = 4) -> Proof:
    """Proves that no call which passes an op's checks trips a formula or breaks an `ensure`.

    Args:
        op: A loaded op. The proof is of its newest version, unless it was got at an opset.
        rank: The highest rank to cover. Lists may have twice as many numbers.
    """
    if not isinstance(op, Operator):
        raise TypeError(f"prove takes a loaded op, such as opgen.load().onnx.Conv, not {op!r}")
    _check(rank)
    from opgen.prover.proving import prove_version, with_idle_warnings

    version = _version(op)
    return next(with_idle_warnings([prove_version(version.op, version.rule, rank, version.opset)]))


@overload
def diff(
    a: Operator, b: Operator, *, match: Mapping[str, str] | None = None, rank: int = 4
) -> Comparison: ...
@overload
def diff(
    a: Path, b: Path, *, match: Mapping[str, str] | None = None, rank: int = 4
) -> Comparisons: ...
def diff(a: Any, b: Any, *, match: Mapping[str, str] | None = None, rank: int = 4) -> Any:
    """Tells whether two rules answer every call alike, with a call for each difference.

    Args:
        a: A loaded op, or a spec folder or file.
        b: Another of the same kind.
        match: For inputs and attributes of `a`, their names in `b`. By default attributes are
            paired by name, and inputs by position.
        rank: The highest rank to cover. Lists may have twice as many numbers.
    """
    _check(rank)
    from opgen.build.selection import select
    from opgen.errors import UsageError
    from opgen.prover.comparing import compare
    from opgen.prover.trees import compare_specs

    if isinstance(a, Operator) and isinstance(b, Operator):
        return compare(_version(a), _version(b), rank, dict(match or {}))
    if not all(isinstance(it, str | os.PathLike) for it in (a, b)):
        raise TypeError(f"diff takes two loaded ops or two paths, not {a!r} and {b!r}")
    try:
        return compare_specs(select(os.fspath(a)), select(os.fspath(b)), rank, dict(match or {}))
    except UsageError as error:
        raise ValueError(str(error)) from None
