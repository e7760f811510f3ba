"""The types of comprehensions, with `zip` and `enumerate` read as loops over several sources."""

from __future__ import annotations

from typing import TYPE_CHECKING

from opgen.compiler import syntax
from opgen.compiler.coercion import coerce, settle
from opgen.compiler.growth import terms
from opgen.compiler.scope import Binding, Scope
from opgen.compiler.syntax import Node
from opgen.diagnostics import mistake
from opgen.frozen import replace
from opgen.ir import builtins, make
from opgen.ir.formula import Expr
from opgen.ir.types import INT, SHAPE, seq

if TYPE_CHECKING:
    from opgen.compiler.checker import Checker


def comprehension(checker: Checker, node: syntax.Loop, nesting: int) -> Expr:
    columns = _columns(checker, node.target, node.source)
    scope = checker.scope.copy()
    targets, sources = [], []
    seen: set[str] = set()
    for target, source in columns:
        if isinstance(target, syntax.Tuple):
            source = _rows(source, target, scope)
        name = scope.loop_name(target.name if isinstance(target, syntax.Name) else "row")
        scope = scope.inside_loop(name)
        targets.append(make.item_of(source, name))
        sources.append(source)
        _bind(scope, target, targets[-1], seen)
    inner = checker.within(scope)
    test = inner.test(node.test, "the test of `if`") if node.test else None
    inner = inner.under(test) if test else inner
    element = inner.check(node.element, nesting if node.nested else max(nesting - 1, 0))
    element = settle(element, node.element)
    is_copy = [element] == targets and test is None
    result = sources[0] if is_copy else make.comprehension(element, targets, sources, test)
    return make.call(builtins.FLATTEN, element.type, result) if node.nested else result


def _rows(source: Expr, target: syntax.Tuple, scope: Scope) -> Expr:
    """`source`, with each item checked to split into the names of `target`."""
    if not (source.type.item and source.type.item.item):
        raise mistake(
            target.span,
            f"each item is {source.type.item}, which cannot be split into `{target.text}`",
            "loop over several sequences with `zip(a, b)`",
        )
    row = make.item_of(source, scope.loop_name("row"))
    checked = make.call(builtins.UNPACKED, row.type, row, make.const(len(target.items)))
    return make.comprehension(checked, [row], [source])


def _bind(scope: Scope, target: Node, value: Expr, seen: set[str]) -> None:
    if isinstance(target, syntax.Tuple):
        for i, part in enumerate(target.items):
            if isinstance(part, syntax.Tuple):
                raise mistake(part.span, "names in brackets need a `zip` or `enumerate` to match")
            _bind(scope, part, make.item(value, make.const(i)), seen)
    elif isinstance(target, syntax.Name) and target.name != "_":
        if target.name in seen:
            raise mistake(target.span, f"this loop names `{target.name}` twice")
        seen.add(target.name)
        scope.names[target.name] = Binding(value, target.span, "a loop variable")
        scope.note_use(target)


def _is_builtin(checker: Checker, node: Node, name: str) -> bool:
    return (
        isinstance(node, syntax.Invoke)
        and node.function == name
        and not checker.scope.context.homes.function(name, node.span)
        and not any(map(syntax.is_star, node.args))
    )


def _columns(checker: Checker, target: Node, source: Node) -> list[tuple[Node, Expr]]:
    """Each part of `target`, with the sequence that it runs over."""
    call = syntax.bare(source)
    if isinstance(target, syntax.Tuple) and isinstance(call, syntax.Invoke):
        if _is_builtin(checker, call, "zip") and all(k.name == "strict" for k in call.keywords):
            if len(call.args) != len(target.items):
                raise mistake(
                    target.span,
                    f"`zip` has {len(call.args)} sequences, but the loop names {len(target.items)}",
                )
            pairs = zip(target.items, call.args, strict=True)
            return [column for part, arg in pairs for column in _columns(checker, part, arg)]
        if _is_builtin(checker, call, "enumerate") and call.args and len(target.items) == 2:
            starts = [*call.args[1:], *(k.value for k in call.keywords if k.name == "start")]
            if len(starts) == len(call.args) + len(call.keywords) - 1 <= 1:
                inner = _columns(checker, target.items[1], call.args[0])
                start = checker.expect(starts[0], INT, "a start") if starts else None
                checker.scope.context.spend(terms(inner[0][1]), call.span)
                return [(target.items[0], counter(inner[0][1], start)), *inner]
    return [(target, checker.sequence(source, "what a loop runs over"))]


def counter(items: Expr, start: Expr | None) -> Expr:
    if start is None:
        return make.call(builtins.POSITIONS, SHAPE, items)
    return make.call(
        builtins.RANGE_OF, SHAPE, start, make.arithmetic("+", start, make.length(items))
    )


def zipped(checker: Checker, sources: list[Expr], node: Node) -> Expr:
    """`zip(...)` as a value: a sequence of rows, whose items must then be alike."""
    scope = checker.scope
    targets = []
    for source in sources:
        targets.append(make.item_of(source, scope.loop_name("column")))
        scope = scope.inside_loop(targets[-1].name)
    type_ = targets[0].type
    role = "outside a loop that names each part, every item of a `zip`"
    row = make.sequence([coerce(target, type_, node, role) for target in targets], type_)
    return replace(make.comprehension(row, targets, sources), type=seq(seq(type_)))
