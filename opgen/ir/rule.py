"""The core rule: what an op means, with nothing added for partial knowledge or for speed."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakKeyDictionary

from opgen.diagnostics import Diagnostic, Span, Text
from opgen.ir.formula import Expr
from opgen.ir.steps import Step, all_steps, formulas
from opgen.runtime.signature import Signature

if TYPE_CHECKING:
    from opgen.spec.model import Namespace, Spec

_Result = TypeVar("_Result")


@dataclass(frozen=True, eq=False)
class Program:
    """Steps, and named formulas to evaluate after them.

    A local is evaluated only if a check or a result needs it, or if its step is `eager`.
    """

    steps: tuple[Step, ...]
    results: Mapping[str, Expr]

    def formulas(self) -> list[Expr]:
        return self._formulas.copy()

    @functools.cached_property
    def _formulas(self) -> list[Expr]:
        found = [formula for step in all_steps(self.steps) for formula in formulas(step)]
        return [*found, *self.results.values()]

    @functools.cached_property
    def parts(self) -> Sequence[Expr]:
        """Its formulas and all that they hold, in no order, and without the bodies of functions."""
        found = self.formulas()
        for part in found:
            found += part.children()
        return found

    def output(self, name: str) -> list[Expr]:
        """The shape, the dtype and, if it has one, the value of an output."""
        keys = (f"{name}.{part}" for part in ("shape", "dtype", "value"))
        return [self.results[key] for key in keys if key in self.results]


def once_for_each(work: Callable[[Program], _Result]) -> Callable[[Program], _Result]:
    """Remembers what `work` gives for as long as the program lives."""
    results: WeakKeyDictionary[Program, _Result] = WeakKeyDictionary()

    @functools.wraps(work)
    def remembering(program: Program) -> _Result:
        if (result := results.get(program)) is None:
            result = results[program] = work(program)
        return result

    return remembering


@dataclass(frozen=True)
class Claim:
    """Something that holds of a call or not. Its program's one result is `holds`."""

    text: Text
    program: Program


@dataclass(frozen=True, eq=False)
class Rule:
    """One version of an op's rule. The ops of a family share it, and its programs share steps."""

    signature: Signature
    # Gives `y.shape`, `y.dtype` and perhaps `y.value` for each output, with one item per tensor if
    # it has several, `y.made` if it has a `when`, and `output_count` if only that many outputs are
    # to be made. Making a tensor fails on a dim that is negative or beyond int64, and casts each
    # element to the dtype. An output that is no tensor is made as one of rank 0 or 1.
    infer: Program
    # Gives `attrs.<name>`, which is None to omit that attribute, and `drop`, a sequence of names.
    export: Program | None
    # That a case applies, for each one that can; that an `ensure` holds; that a deviation is due.
    cases: tuple[Claim, ...]
    ensure: tuple[Claim, ...]
    deviations: tuple[Claim, ...]
    # For `examples`, `reference` and `sample`, and for showing the op in the spec's own words.
    spec: Spec
    warnings: tuple[Diagnostic, ...]

    @property
    def since(self) -> int:
        return self.signature.since


@dataclass(frozen=True)
class Op:
    """An op with all its versions, oldest first."""

    namespace: str
    name: str
    # The spec file, relative to the spec folder and with `/`: the same on every machine.
    path: str
    settings: Namespace
    rules: tuple[Rule, ...]
    span: Span
    # Changes with each file that went into it, if it was read from a folder.
    key: str = ""

    @property
    def full_name(self) -> str:
        return f"{self.namespace}.{self.name}"
