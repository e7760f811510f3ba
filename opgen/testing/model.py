"""What the tests know about one version of an op, besides its infer function."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Input(NamedTuple):
    name: str
    # A key of `Op.dtypes`, or None for any dtype.
    dtypes: str | None = None
    optional: bool = False
    variadic: bool = False
    # A check or a shape reads its elements, so they are drawn like dims.
    value_read: bool = False
    # Only an output's value, a promise or a deviation reads them, so any will do.
    value_passed: bool = False
    # How Python spells the name, if that differs.
    keyword: str | None = None


class Attr(NamedTuple):
    """An attribute, or one of the keywords `output_count` and `opset`."""

    name: str
    kind: str
    required: bool = False
    default: Any = None
    choices: Sequence[Any] | None = None
    # For a string with no choices, those that the spec mentions.
    words: Sequence[str] = ()
    # How Python spells the name, if that differs.
    keyword: str | None = None


class Output(NamedTuple):
    name: str
    optional: bool = False
    variadic: bool = False


@dataclass(frozen=True, eq=False)
class Check:
    line: int
    rule: str


class Claim(NamedTuple):
    """A formula of the spec, as a function that takes every input and attribute by name."""

    line: int
    text: str
    holds: Callable[..., Any]


class Deviation(NamedTuple):
    """Where a kernel departs from the spec: in the calls that fit all that is stated."""

    reason: str
    when: Callable[..., Any] | None = None
    rule: str | None = None
    error: str | None = None


class Kernel(NamedTuple):
    # `module:function`.
    name: str
    # The folder under `kernels/` that holds the module; None if it is imported as usual.
    folder: str | None = None
    wrong: Sequence[Deviation] = ()
    lenient: Sequence[Deviation] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Op:
    name: str
    infer: Callable[..., Any]
    path: str
    line: int
    since: int = 1
    inputs: Sequence[Input] = ()
    attrs: Sequence[Attr] = ()
    outputs: Sequence[Output] = ()
    # Each set's members, separated by spaces.
    dtypes: Mapping[str, str] = field(default_factory=dict)
    # One for each refusal in the infer function, in order; None where no case applies.
    checks: Sequence[Check | None] = ()
    cases: Sequence[Claim] = ()
    ensure: Sequence[Claim] = ()
    # The numbers that the spec mentions.
    constants: Sequence[Any] = ()
    sample: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    kernel: Kernel | None = None
    export: Callable[..., Any] | None = None

    def place(self, line: int | None = None) -> str:
        return f"{self.path}:{line or self.line}"

    def __repr__(self) -> str:
        return self.name if self.since == 1 else f"{self.name} (since {self.since})"
