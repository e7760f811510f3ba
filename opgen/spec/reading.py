"""Collects a file's mistakes, and knows whether what is left of it can still be compiled."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from opgen.diagnostics import Diagnostic, SpecError, mistake
from opgen.spec.limits import MAX_MISTAKES
from opgen.spec.nodes import Node, described


class TooManyMistakes(Exception):
    """Ends the reading of a file that is no spec at all."""


@dataclass
class Reading:
    """The mistakes found so far. Reading goes on past each, so that one run reports them all."""

    diagnostics: list[Diagnostic] = field(default_factory=list)
    # Parts that could not be read. What is left of their spec would only give false errors.
    losses: int = 0
    # Some part was left out or guessed, so examples could fail for that alone.
    altered: bool = False
    # The fields of the spec whose examples are being read.
    op: dict[str, Any] = field(default_factory=dict)

    _places: set[int] = field(default_factory=set)

    def note(self, *diagnostics: Diagnostic) -> None:
        for diagnostic in diagnostics:
            self.diagnostics.append(diagnostic)
            if diagnostic.severity == "error":
                self._places.add(diagnostic.span.start)
            if len(self._places) >= MAX_MISTAKES:
                message = f"stopped reading this file at the limit of {MAX_MISTAKES} mistakes"
                self.diagnostics.append(Diagnostic(diagnostic.span, message))
                raise TooManyMistakes

    def lose(self, error: SpecError) -> None:
        self.losses += 1
        self.note(*error.diagnostics)

    @contextlib.contextmanager
    def part(self, node: Node, vital: bool = True) -> Iterator[None]:
        """Reads a part. Without one that is not vital, the rest can still be compiled."""
        losses = self.losses
        try:
            yield
        except SpecError as error:
            self.lose(error)
        except ValidationError as error:
            self.lose(
                mistake(node.span, error.errors()[0]["msg"].replace("Input", described(node)))
            )
        if not vital and self.losses > losses:
            self.losses, self.altered = losses, True
