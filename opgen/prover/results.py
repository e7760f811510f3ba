"""What `prove` and `diff` give, as text and in a notebook."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape
from typing import Literal

from opgen.diagnostics import Diagnostic, printable

Status = Literal["proved", "refuted", "undecided"]
Verdict = Literal[
    "equivalent", "first accepts more", "second accepts more", "different", "undecided"
]

_COLOURS = {"proved": "#1a7f37", "equivalent": "#1a7f37", "undecided": "#9a6700"}


class _Shown:
    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        head, _, rest = str(self).partition("\n")
        colour = _COLOURS.get(getattr(self, "status", None) or getattr(self, "verdict", ""))
        body = rest and f'<pre style="margin: 0.3em 0; white-space: pre-wrap">{escape(rest)}</pre>'
        style = f"border-left: 4px solid {colour or '#cf222e'}; padding-left: 0.7em"
        return f'<div style="{style}"><strong>{escape(head)}</strong>{body}</div>'


@dataclass(frozen=True)
class Counterexample:
    """A call on which a formula fails. The op's generated function has been seen to fail on it."""

    #: The place of the formula, and what goes wrong.
    diagnostic: Diagnostic
    #: The call, as a line for the spec's `examples`.
    example: str


@dataclass(frozen=True, repr=False)
class Proof(_Shown):
    """Of one version of an op. It is true if the op is proved."""

    #: Such as `onnx.Conv@11`.
    op: str
    status: Status
    #: The highest rank, and the greatest length of a list, that it covers.
    rank: int
    length: int
    #: What else it takes to hold.
    assumptions: tuple[str, ...] = ()
    counterexamples: tuple[Counterexample, ...] = ()
    #: What is undecided, dead cases, and checks that never fire.
    warnings: tuple[Diagnostic, ...] = ()

    def __bool__(self) -> bool:
        return self.status == "proved"

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return [*(it.diagnostic for it in self.counterexamples), *self.warnings]

    @property
    def summary(self) -> str:
        if self.status != "proved":
            return f"{self.op}: {self.status}"
        head = f"{self.op}: proved for ranks up to {self.rank} and lengths up to {self.length}"
        return printable("\n".join([head, *(f"  assuming that {it}" for it in self.assumptions)]))

    def __str__(self) -> str:
        return "\n".join([self.summary, *(it.render() for it in self.diagnostics)])


@dataclass(frozen=True)
class Difference:
    """A call that two rules answer differently. Both generated functions have been run on it."""

    kind: Literal["only first accepts", "only second accepts", "outputs"]
    #: The call as a line for `examples`, in the names of each rule.
    examples: tuple[str, str]
    #: What each rule answers.
    answers: tuple[str, str]


@dataclass(frozen=True, repr=False)
class Comparison(_Shown):
    """Of two versions of ops. It is true if they are equivalent."""

    first: str
    second: str
    verdict: Verdict
    #: The bounds of the comparison; 0 if it needed none.
    rank: int = 0
    length: int = 0
    differences: tuple[Difference, ...] = ()
    #: A call that both accept, in the names of the first.
    shared: str | None = None
    assumptions: tuple[str, ...] = ()
    #: What was not decided, or differs with no call to show it.
    notes: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.verdict == "equivalent"

    def __str__(self) -> str:
        names = (self.first, self.second) if self.first != self.second else ("A", "B")
        verdict = self.verdict.replace("first", names[0]).replace("second", names[1])
        if self.rank and self.verdict not in ("different", "undecided"):
            verdict += f", for ranks up to {self.rank} and lengths up to {self.length}"
        pair = self.first if self.first == self.second else f"{self.first} and {self.second}"
        lines = [f"{pair}: {verdict}"]
        for it in self.differences:
            lines.append(f"  {it.examples[it.kind == 'only second accepts']}")
            lines += [
                f"    {name} {answer}" for name, answer in zip(names, it.answers, strict=True)
            ]
        if self.shared and all(it.kind != "outputs" for it in self.differences):
            lines.append(f"  both accept {self.shared}")
        if self.verdict not in ("different", "undecided"):
            lines += [f"  assuming that {it}" for it in self.assumptions]
        return printable("\n".join([*lines, *(f"  {note}" for note in self.notes)]))


@dataclass(frozen=True, repr=False)
class Comparisons(_Shown):
    """Of two spec folders or files. It is true if all their ops are equivalent."""

    #: One for each op and each opset at which it changes, unless its rule is the same in both.
    comparisons: tuple[Comparison, ...]
    unchanged: int

    def __bool__(self) -> bool:
        return all(self.comparisons)

    @property
    def verdict(self) -> str:
        verdicts = {it.verdict for it in self.comparisons} - {"equivalent"}
        return "different" if len(verdicts) > 1 else next(iter(verdicts), "equivalent")

    @property
    def summary(self) -> str:
        verdicts = [it.verdict for it in self.comparisons]
        same, open_ = verdicts.count("equivalent"), verdicts.count("undecided")
        counts = {
            "unchanged": self.unchanged,
            "equivalent": same,
            "different": len(verdicts) - same - open_,
            "undecided": open_,
        }
        found = ", ".join(f"{count} {word}" for word, count in counts.items() if count)
        return f"Compared: {found}."

    def __str__(self) -> str:
        return "\n".join([self.summary, *map(str, self.comparisons)])
