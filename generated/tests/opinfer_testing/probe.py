# Copied here by opgen, as support for the generated tests. Do not edit.
"""What the probed copy of a rule reports to as it runs. Each method gives back what it is given."""

from __future__ import annotations

from typing import Any

from .runtime import Unknown, tensors


class Probe:
    def __init__(self) -> None:
        self.start()

    def start(self, waived: int | None = None, computes_values: bool = False) -> None:
        self.waived = waived
        # Output values refuse nothing, so most runs leave them out.
        self.computes_values = computes_values
        # The ids of the checks so far, and that of the last one that failed.
        self.reached: list[int] = []
        self.failed: int | None = None
        # The last site that divided or indexed, and the last that gave an output a negative dim.
        self.site: int | None = None
        self.negative: int | None = None
        self.ways: list[tuple[int, Any]] = []

    def check(self, number: int, test: Any) -> Any:
        self.reached.append(number)
        if test is False:
            if number == self.waived:
                return True
            self.failed = number
        return test

    def match(self, number: int, dims: Any) -> Any:
        return dims if self.check(number, dims is not None) is False else dims or ()

    def at(self, site: int, operand: Any) -> Any:
        self.site = site
        return operand

    def way(self, site: int, choice: Any) -> Any:
        """`choice` is a test, or the sequence that a loop runs over."""
        self.ways.append((site, choice))
        return choice

    def shape(self, site: int, dims: Any) -> Any:
        if self.negative is None and _has_negative(dims):
            self.negative = site
        return dims

    def is_made(self, name: str, test: Any) -> bool:
        """That it is still open refuses nothing."""
        return test is True

    def tensors(self, name: str, shapes: Any, *rest: Any) -> Any:
        """That their number is still open refuses nothing."""
        return () if type(shapes) is Unknown else tensors(name, shapes, *rest)


def _has_negative(dims: Any) -> bool:
    if type(dims) is tuple:
        for dim in dims:
            if dim < 0 if type(dim) is int else _has_negative(dim):
                return True
    return False
