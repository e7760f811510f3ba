"""The typed rule that every emitter reads."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from opgen.diagnostics import Diagnostic, Span
from opgen.ir.formula import Expr, Function, Var
from opgen.ir.steps import Step
from opgen.ir.types import Type

if TYPE_CHECKING:
    from opgen.spec.model import AttrType, Namespace, Spec


@dataclass(frozen=True, slots=True)
class Attribute:
    """A target checks an attribute's type and choices; its bounds and length are steps."""

    name: str
    kind: AttrType
    type: Type
    # None if it has no default, or if its default is `repeated`.
    default: Any
    # The caller may leave it out, and steps then ask `Given`.
    optional: bool
    # The element that the steps repeat when a list is left out.
    repeated: Any
    # For a list, the choices of each element. A dtype's choices are a step.
    choices: tuple[Any, ...] | None
    doc: str
    span: Span


@dataclass(frozen=True, slots=True)
class Input:
    """A variadic input comes last and holds at least one tensor; a step checks that."""

    name: str
    optional: bool
    variadic: bool
    # A key of `Rule.dtype_sets`, or None for any dtype.
    dtypes: str | None
    # Some formula of the infer function reads its value.
    value_read: bool
    # Its value reaches the shape of an output, so a framework must fetch it.
    value_dependent: bool
    doc: str
    span: Span


@dataclass(frozen=True, slots=True)
class Output:
    """Formulas to evaluate after the steps. Optional outputs, or one variadic one, come last.

    Making the tensor fails on a dim that is negative or beyond int64, and casts each element of
    `value` to the dtype. Of a variadic output, each formula is a sequence with one item per tensor.
    """

    name: str
    optional: bool
    variadic: bool
    shape: Expr
    dtype: Expr
    value: Expr | None
    doc: str
    span: Span


@dataclass(frozen=True, slots=True)
class Pattern:
    """An input's shape as a formula of the pattern's names, for drawing valid inputs."""

    input: str
    # The index of the case that states it; None at the top level.
    case: int | None
    shape: Expr
    # The names that this pattern is the first to mention, wildcards included.
    binds: tuple[Var, ...]


@dataclass(frozen=True, slots=True)
class Program:
    """Steps of their own, and named formulas to evaluate after them."""

    steps: tuple[Step, ...]
    results: tuple[tuple[str, Expr], ...]


@dataclass(frozen=True, slots=True)
class Export:
    """`attrs` gives each exported attribute, or None to omit it; `drop` is a sequence of names."""

    attrs: Program
    drop: Expr


@dataclass(frozen=True)
class Rule:
    """One version of an op's rule. The ops of a family share it."""

    since: int
    # `since`, and each later opset at which a set of dtypes grows. With more than one, the infer
    # function takes an `opset`, which is at least `since` and by default the last of these.
    opsets: tuple[int, ...]
    doc: str
    inputs: tuple[Input, ...]
    attrs: tuple[Attribute, ...]
    outputs: tuple[Output, ...]
    # Each set's members, with the first opset that admits them.
    dtype_sets: dict[str, dict[str, int]]
    # Callees come before their callers. Some may serve only `export` or `ensure`.
    functions: tuple[Function, ...]
    steps: tuple[Step, ...]
    # The local that holds the number of outputs, if some are optional: make only that many.
    # Such an op, and one with a variadic output, takes the optional parameter `output_count`.
    output_count: Var | None
    export: Export | None
    # One truth value for each `ensure`, named by its text.
    ensure: Program
    # One truth value for each `when` of the reference's deviations, named by its text.
    deviations: Program
    patterns: tuple[Pattern, ...]
    # For `examples`, `reference` and `sample`, and for showing the op in the spec's own words.
    spec: Spec
    warnings: tuple[Diagnostic, ...]

    @property
    def counts_outputs(self) -> bool:
        return any(output.optional or output.variadic for output in self.outputs)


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

    @property
    def full_name(self) -> str:
        return f"{self.namespace}.{self.name}"
