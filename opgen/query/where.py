"""Reads the `where` of `solve`: sympy relations, and text in the formula language."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from opgen.diagnostics import did_you_mean
from opgen.runtime import symbolic
from opgen.runtime.errors import FAILURES, ShapeError, abridged
from opgen.runtime.foreign import to_python
from opgen.runtime.symbolic import Cond, Condition, Mismatch, Worded
from opgen.runtime.tensor_type import Tensor
from opgen.runtime.unknown import UNKNOWN, Unknown

_ORIGIN = "the question"
# A `max` with more parts is not read as one formula.
_LARGE = 40
_AT_THEIR_BOUNDS = "sizes that depend on data count towards peak_bytes with their upper bounds"


class Where:
    """Conditions on the names, those that plainly fail, and those that cannot be checked."""

    def __init__(
        self, subject: Any, tensors: Mapping[Any, Tensor], scalars: Iterable[Any], given: Any
    ) -> None:
        self.subject, self.tensors, self._scalars = subject, tensors, tuple(scalars)
        self.conditions: list[Condition] = []
        self.mismatches: list[Mismatch] = []
        self.unknown: list[str] = []
        self.notes: list[str] = []
        # Names that stand for the greatest of some formulas while a condition is read.
        self._holes: dict[symbolic.Dim, Sequence[Any]] = {}
        is_several = isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping)
        for item in given if is_several else [given] * (given is not None):
            self._add(item)

    @cached_property
    def names(self) -> dict[str, Any]:
        return symbolic.named(symbolic.all_leaves(self._scalars))

    def no_such_name(self, name: str) -> tuple[str, str]:
        """The complaint, and a hint."""
        listed = abridged(f"the names are ({', '.join(sorted(self.names))})")
        return f"no dim has the name `{name}`", did_you_mean(name, self.names) or listed

    def peak_bytes(self) -> Any:
        """A stand-in for a model's peak, in which dims that depend on data are at their bounds."""
        peak = self.subject.peak
        if peak.options and not peak.is_exact and _AT_THEIR_BOUNDS not in self.notes:
            self.notes.append(_AT_THEIR_BOUNDS)
        return self._greatest(peak.formulas())

    def _greatest(self, options: Sequence[Any]) -> Any:
        if not options or any(isinstance(option, Unknown) for option in options):
            return UNKNOWN
        if len(options) == 1:
            return options[0]
        low = max(option if type(option) is int else option.low for option in options)
        high = max(option if type(option) is int else option.high for option in options)
        hole = symbolic.symbol(f"\0{len(self._holes)}", low, high)
        self._holes[hole] = options
        return hole

    def _add(self, item: Any) -> None:
        self._holes.clear()
        # What a formula needs to have a value, such as a divisor other than 0, must hold too.
        with symbolic.Ledger(_ORIGIN) as ledger:
            truth, text = self._read(item)
        needs = symbolic.public_conditions(ledger.conditions)
        for part in (*(condition.formula for condition in needs), truth):
            truths = None if isinstance(part, Unknown) else symbolic.at_greatest(part, self._holes)
            if truths is None:
                self.unknown.append(f"{text} rests on an unknown size or is too large to solve")
            elif any(truth is False for truth in truths):
                self.mismatches.append(Mismatch(f"{text} never holds", _ORIGIN))
            else:
                self.conditions += [Worded(c, text, _ORIGIN) for c in truths if type(c) is Cond]

    def _read(self, item: Any) -> tuple[Any, str]:
        """A truth value, and how it is shown."""
        if isinstance(item, str):
            from opgen.query.where_text import read_condition

            return read_condition(item, self), " ".join(item.split())
        if isinstance(item, Condition):
            item = item.expr
        sympy = sys.modules.get("sympy")
        if sympy and isinstance(item, sympy.logic.boolalg.Boolean) and not item.is_Symbol:
            return self._from_sympy(item, sympy)
        if type(item := to_python(item)) is bool:
            hint = " (on formulas, Python's == compares their form: write text, or sympy.Eq)"
            return item, f"{item}{hint * bool(self.names)}"
        raise ShapeError(
            abridged(f'where takes sympy relations and text such as "k <= 7", not {item!r}')
        )

    def _check_names(self, symbols: Iterable[Any]) -> None:
        for name in sorted({source.name for source in symbols} - self.names.keys()):
            raise ShapeError("in where, {}; {}".format(*self.no_such_name(name)))

    def _from_sympy(self, relation: Any, sympy: Any) -> tuple[Any, str]:
        stand_ins, known = {}, {}
        # The relation can hold the peak only if that has been asked for.
        peak = getattr(self.subject, "__dict__", {}).get("peak")
        walk = sympy.preorder_traversal(relation)
        for part in walk:
            if part.is_Symbol:
                self._check_names([part])
            if peak is not None and part.args and part == peak.for_user:
                label, value = "peak_bytes", self.peak_bytes()
            elif getattr(part, "operator", None) == "max" and _is_large(part, sympy):
                self._check_names(part.free_symbols)
                label = f"max({part.args[0]}, ...)"
                value = self._greatest([symbolic.from_relation(x, {}) for x in part.args])
            else:
                continue
            stand_ins[part] = sympy.Dummy(label)
            known[stand_ins[part]] = value
            walk.skip()
        relation = relation.xreplace(stand_ins)
        try:
            truth = symbolic.from_relation(relation, known)
        except ShapeError as error:
            raise ShapeError(f"in where, {error}") from None
        except FAILURES:
            raise ShapeError(f"in where, {relation} has no value") from None
        shown = relation.xreplace({dummy: sympy.Symbol(dummy.name) for dummy in known})
        if not shown.is_Relational:
            return truth, str(shown)
        left, right = (sympy.sstr(side, full_prec=False) for side in shown.args)
        return truth, f"{left} {shown.rel_op} {right}"


def _is_large(expression: Any, sympy: Any) -> bool:
    return sum(1 for _ in sympy.preorder_traversal(expression)) > _LARGE
