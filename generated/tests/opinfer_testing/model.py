# Copied here by opgen, as support for the generated tests. Do not edit.
"""What the tests know about one version of an op, besides its infer function."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from .probe import Probe
from .runtime import Attribute, Input, Signature


class Check(NamedTuple):
    id: int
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
    # `module:function`; or, if there is only a framework's op, what messages call that.
    name: str
    # The folder under `kernels/` that holds the module; None if it is imported as usual.
    folder: str | None = None
    wrong: Sequence[Deviation] = ()
    lenient: Sequence[Deviation] = ()
    # A module of `frameworks/`, and its name for the op.
    framework: str | None = None
    op: str | None = None
    # A module to import first.
    setup: str | None = None
    # The spec has no versions, so it describes the framework's newest.
    newest: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Op:
    name: str
    infer: Callable[..., Any]
    path: str
    line: int
    # The rule once more, which reports to `probe`.
    probed: Callable[..., Any]
    probe: Probe
    checks: Sequence[Check] = ()
    cases: Sequence[Claim] = ()
    ensure: Sequence[Claim] = ()
    # The inputs whose elements a check or a shape reads, so that they are drawn like dims.
    drawn_values: Sequence[str] = ()
    # Those that only an output's value, a promise or a deviation reads, so that any will do.
    passed_values: Sequence[str] = ()
    # The inputs for which the rule tells a number from a tensor, so that one is drawn at times.
    numbers: Sequence[str] = ()
    # The list attributes with a `len`, for which one number must mean as much as the list.
    sized: Sequence[str] = ()
    # The numbers that the spec mentions, and the strings, for each attribute that has no choices.
    constants: Sequence[Any] = ()
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)
    sample: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    kernel: Kernel | None = None
    export: Callable[..., Any] | None = None
    # The name of the first op of `op: [A, B]`.
    family: str | None = None

    @cached_property
    def signature(self) -> Signature:
        return vars(self.infer)["signature"]  # type: ignore[no-any-return]

    @cached_property
    def inputs(self) -> Sequence[Input]:
        return self.signature.inputs

    @cached_property
    def attrs(self) -> list[Attribute]:
        """Also `output_count` and `opset`, with the values to draw as their choices."""
        signature = self.signature
        most = signature.most_outputs or len(signature.outputs) + 3
        choices = {"output_count": range(1, most + 1), "opset": signature.opsets}
        return [
            attr._replace(choices=choices.get(name, attr.choices))
            for name, attr in signature.keywords.items()
        ]

    def place(self, line: int | None = None) -> str:
        return f"{self.path}:{line or self.line}"

    def __repr__(self) -> str:
        since = self.signature.since
        return self.name if since == 1 else f"{self.name} (since {since})"
