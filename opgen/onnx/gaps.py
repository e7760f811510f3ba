"""The ops of a model that have no spec."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass
class Gaps:
    """As text, it is the warning about them."""

    # Each op, with the reason.
    missing: dict[str, str] = field(default_factory=dict)
    # Each output whose declared type was taken, with its node.
    trusted: dict[str, str] = field(default_factory=dict)
    # Some of their outputs have no declared type.
    undeclared: bool = False
    # Later nodes refused the declared types, which were then ignored.
    misled: bool = False

    def __str__(self) -> str:
        ops = "; ".join(f"{op} {reason}" for op, reason in self.missing.items())
        its = "its" if len(self.missing) == 1 else "their"
        if self.trusted:
            where = ", where there are any" * self.undeclared
            return f"{ops}, so {its} declared output shapes were taken on trust{where}"
        why = "; later nodes refuse the shapes that the model declares" * self.misled
        return f"{ops}, so {its} outputs are unknown{why}"
