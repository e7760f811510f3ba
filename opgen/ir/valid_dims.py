"""Which formulas of a static program are sure to give dims: never negative or beyond int64."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from opgen.ir import builtins, make
from opgen.ir.formula import Call, Comprehension, Expr, If, Seq, Star, Var, variables
from opgen.ir.rule import Program
from opgen.ir.steps import Assign, Unpack, all_steps
from opgen.ir.types import INT
from opgen.runtime.limits import MAX_RANK, MAX_VALUE

# Each number in the result is one of those in the arguments at these positions.
_PICKING = {
    **dict.fromkeys((builtins.ITEM, builtins.SLICE_OF, builtins.REVERSE, builtins.REMOVE), (0,)),
    **dict.fromkeys((builtins.IN_LAYOUT, builtins.CHANNELS_FIRST, builtins.FILL), (0,)),
    **dict.fromkeys((builtins.SAME_ALL, builtins.BROADCAST_ALL), (0,)),
    **dict.fromkeys(
        (builtins.BROADCAST, builtins.SAME, builtins.MINIMUM, builtins.MAXIMUM), (0, 1)
    ),
    **dict.fromkeys((builtins.PUT, builtins.INSERT), (0, 2)),
}
# The result has no more items than the first argument.
_NO_LONGER = (
    *(builtins.SLICE_OF, builtins.REVERSE, builtins.REMOVE, builtins.PUT, builtins.SAME),
    *(builtins.IN_LAYOUT, builtins.CHANNELS_FIRST),
)


def _narrow(names: set[str], sources: list[tuple[str, Expr]], test: Callable[[Expr], bool]) -> None:
    """Leaves the locals of which every source passes the test, which itself asks about them."""
    while failed := {name for name, value in sources if name in names and not test(value)}:
        names -= failed


class ValidDims:
    def __init__(self, program: Program, vouched: frozenset[str] = frozenset()) -> None:
        """`vouched` are locals that are known to hold dims."""
        sources: list[tuple[str, Expr]] = []
        for step in all_steps(program.steps):
            if isinstance(step, Assign):
                sources.append((step.target.name, step.value))
            elif isinstance(step, Unpack):
                sources += [(target.name, step.shape) for target in step.targets if target]
        counts = Counter(name for name, _ in sources)
        at_top = (step for step in program.steps if isinstance(step, Assign))
        self._once = {it.target.name: it.value for it in at_top if counts[it.target.name] == 1}
        self._locals, self._short = ({name for name, _ in sources} for _ in range(2))
        doubtful = [(name, value) for name, value in sources if name not in vouched]
        _narrow(self._locals, doubtful, self.hold)
        _narrow(self._short, sources, self.is_short)

    def is_short(self, expr: Expr) -> bool:
        """Whether a shape cannot have more than `MAX_RANK` dims."""
        match expr:
            case Var(name=name):
                return name in self._short
            case Seq(items=items):
                return len(items) <= MAX_RANK and Star not in map(type, items)
            case If(then=then, otherwise=otherwise):
                return self.is_short(then) and self.is_short(otherwise)
            case Comprehension(sources=sources):
                return any(map(self.is_short, sources))
            case Call(builtin=builtins.SHAPE_OF | builtins.INTS_OF):
                return MAX_VALUE <= MAX_RANK
            case Call(builtin=builtins.BROADCAST, args=args):
                return all(map(self.is_short, args))
            case Call(builtin=builtin, args=args) if builtin in _NO_LONGER:
                return self.is_short(args[0])
        return False

    def in_doubt(self, shape: Expr) -> list[Expr]:
        """What is left to check of a shape, after the last step: items, locals, or all of it."""
        if self.hold(shape):
            return []
        match self._once.get(shape.name) if isinstance(shape, Var) else shape:
            case Seq(items=items):
                parts = [it.operand if isinstance(it, Star) else it for it in items]
                doubts = [(part, at) for at, part in enumerate(parts) if not self.hold(part)]
                if all(isinstance(part, Var) for part, _ in doubts):
                    return [part for part, _ in doubts]
                if not any(isinstance(item, Star) for item in items):
                    return [
                        make.call(builtins.ITEM, INT, shape, make.const(at)) for _, at in doubts
                    ]
            case Call(builtin=builtins.INSERT | builtins.PUT, args=(old, Seq(items=(at,)), _)):
                if self.hold(old) and not at.children():
                    return [make.call(builtins.ITEM, INT, shape, at)]
        return [shape]

    def hold(self, expr: Expr) -> bool:
        match expr:
            case Var(name=name):
                return name in self._locals
            case Seq() | Star():
                return all(map(self.hold, expr.children()))
            case If(then=then, otherwise=otherwise):
                return self.hold(then) and self.hold(otherwise)
            case Comprehension(element=element, targets=targets):
                return not variables(element) & {
                    it.name for it in targets
                } & self._locals and self.hold(element)
            case Call(builtin=builtins.SHAPE_OF | builtins.LENGTH):
                return True
            case Call(builtin=builtin, args=args) if builtin in _PICKING:
                return all(self.hold(args[at]) for at in _PICKING[builtin])
        return (number := make.int_value(expr)) is not None and number >= 0
