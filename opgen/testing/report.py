"""Gathers what a test finds: each kind of disagreement with its smallest call, or no verdict."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import pytest

from .call import Call
from .edits import smallest
from .tracing import tracer_of

Property = Callable[[Call], None]

_MOST_KINDS = 8


class Disagreement(AssertionError):
    """A property does not hold of a call. `by_kind` has a message for each way that it fails."""

    def __init__(self, call: Call, by_kind: dict[Any, str]) -> None:
        super().__init__("\n".join(by_kind.values()))
        self.call = call
        self.by_kind = by_kind


class NoVerdict(Exception):
    """A property can say nothing of a call. The message tells why."""


def failure(call: Call, kind: Any, what: str, line: int | None = None, **more: Any) -> Disagreement:
    """It names the spec's line, and gives the call, with `more` keys, in a form to paste there."""
    op = call.op
    opset = f" (at opset {call.attrs['opset']})" if "opset" in call.attrs else ""
    example = f"The call{opset}, for `examples`:\n  - {call.as_example(**more)}"
    return Disagreement(call, {kind: f"{op.place(line)}: {op!r}: {what}\n{example}"})


def raise_all(failures: list[Disagreement]) -> None:
    if failures:
        by_kind = {kind: text for each in failures for kind, text in each.by_kind.items()}
        raise Disagreement(failures[0].call, by_kind)


class Report:
    def __init__(self) -> None:
        self.found: dict[Any, str] = {}
        self.judged = 0
        self.reasons = Counter[str]()

    def judge(self, holds: Property, call: Call) -> None:
        """Raises a disagreement only if the report has room for it, and lacks its kind."""
        try:
            holds(call)
        except NoVerdict as reason:
            self.reasons[str(reason)] += 1
            return
        except Disagreement as error:
            if error.by_kind.keys() - self.found.keys() and len(self.found) < _MOST_KINDS:
                raise
        self.judged += 1

    def add(self, holds: Property, call: Call, error: Disagreement) -> None:
        is_valid = _is_valid(call)

        def said(other: Call) -> dict[Any, str]:
            try:
                if _is_valid(other) == is_valid:
                    holds(other)
            except NoVerdict:
                pass
            except Disagreement as again:
                return again.by_kind
            return {}

        for kind, text in error.by_kind.items():
            if kind not in self.found:
                least = smallest(call, lambda other, kind=kind: kind in said(other))  # type: ignore[misc]
                self.found[kind] = said(least).get(kind, text)

    def judge_all(self, holds: Property, calls: Iterable[Call]) -> None:
        for call in calls:
            try:
                self.judge(holds, call)
            except Disagreement as error:
                self.add(holds, call, error)

    def close(self) -> None:
        """Fails or skips the test, unless it has judged some call and found nothing wrong."""
        if texts := list(self.found.values()):
            count = f"At least {len(texts)}" if len(texts) >= _MOST_KINDS else len(texts)
            title = f"{count} kinds of disagreement, each with its smallest call:"
            pytest.fail("\n\n".join([title] * (len(texts) > 1) + texts), pytrace=False)
        if not self.judged:
            reason = max(self.reasons, key=self.reasons.__getitem__, default="none was found")
            pytest.skip(f"no call could be judged: {reason}")


def _is_valid(call: Call) -> bool:
    return tracer_of(call.op).run(call.draft).error is None
