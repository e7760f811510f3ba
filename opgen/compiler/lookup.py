"""`lookup(key, (a, value), (b, value), default=...)`, which becomes a chain of `if`s."""

from __future__ import annotations

from typing import TYPE_CHECKING

from opgen.compiler import syntax
from opgen.compiler.coercion import coerce, common_type, settle
from opgen.compiler.growth import terms
from opgen.compiler.operators import comparable, warn_of_other_choice
from opgen.compiler.syntax import Node
from opgen.diagnostics import mistake
from opgen.ir import builtins, make
from opgen.ir.formula import Const, Expr, Param, Seq, walk

if TYPE_CHECKING:
    from opgen.compiler.checker import Checker

MAX_ENTRIES = 40
_USAGE = 'write `lookup(mode, ("floor", 0), ("ceil", 1), default=2)`'


def lookup(checker: Checker, node: syntax.Invoke) -> Expr:
    entries, default = _entries(node)
    key, keys = _keys(checker, node.args[0], [written for written, _ in entries])
    checker.scope.context.spend(terms(key) * len(keys), node.span)
    tests = [make.equals(key, option) for option in keys]
    sides: list[tuple[Checker, Node]] = []
    rest = checker
    for test, (_, value) in zip(tests, entries, strict=True):
        sides.append((rest.under(test), value))
        rest = rest.under(make.negation(test))
    if default:
        sides.append((rest, default))
    elif _may_miss(rest, key, keys, node):
        known = make.call(builtins.TABLE_KEY, key.type, key, make.sequence(keys, key.type))
        tests[0] = make.equals(known, keys[0])
        # A lone entry needs its test too, as the test is what refuses other keys.
        sides *= 2 if len(sides) == 1 else 1
    nodes = [value for _, value in sides]
    values = [side.check(value) for side, value in sides]
    if any(value.type.item for value in values):
        # Beside a sequence, `(x)` is one too.
        values = [
            value if value.type.item else side.check(written, nesting=1)
            for value, (side, written) in zip(values, sides, strict=True)
        ]
    type_ = common_type(values, nodes, "the values of a table")
    *earlier, result = (coerce(v, type_, n, "a value") for v, n in zip(values, nodes, strict=True))
    for test, then in reversed([*zip(tests, earlier, strict=False)]):
        result = make.choice(test, then, result, type_)
    return result


def _entries(node: syntax.Invoke) -> tuple[list[tuple[Node, Node]], Node | None]:
    for i, keyword in enumerate(node.keywords):
        if i or keyword.name != "default":
            raise mistake(keyword.span, f"`{keyword.name}` does not belong here", _USAGE)
    if len(node.args) < 2:
        raise mistake(node.span, "`lookup` needs a key and at least one entry", _USAGE)
    if len(node.args) > MAX_ENTRIES + 1:
        raise mistake(node.args[MAX_ENTRIES + 1].span, f"a table has at most {MAX_ENTRIES} entries")
    entries = []
    for entry in node.args[1:]:
        if not isinstance(entry, syntax.Tuple) or len(entry.items) != 2:
            raise mistake(entry.span, "an entry of a table is a pair `(key, value)`", _USAGE)
        entries.append((entry.items[0], entry.items[1]))
    return entries, node.keywords[0].value if node.keywords else None


def _keys(checker: Checker, sought: Node, written: list[Node]) -> tuple[Expr, list[Expr]]:
    nodes, role = [sought, *written], "what is looked up and the keys of the table"
    exprs = [settle(checker.check(node), node) for node in nodes]
    for i, (option, node) in enumerate(zip(exprs[1:], written, strict=True)):
        if not all(isinstance(part, Const | Seq) for part in walk(option)):
            help = "a key is a string, a dtype or a number; for other tests, write `if`"
            raise mistake(node.span, f"the key `{node.text}` is not a constant", help)
        if option in exprs[1 : i + 1]:
            raise mistake(node.span, f"this table has the key `{node.text}` twice")
        warn_of_other_choice(checker, exprs[0], option, node)
    type_ = comparable(common_type(exprs, nodes, role), sought)
    key, *keys = (coerce(e, type_, n, role) for e, n in zip(exprs, nodes, strict=True))
    return key, keys


def _may_miss(rest: Checker, key: Expr, keys: list[Expr], node: Node) -> bool:
    """Whether some call may have a key with no entry. `rest` knows that no entry has matched."""
    context = rest.scope.context
    if not isinstance(key, Param) or key.name not in context.choices:
        return True
    missing = [
        choice
        for choice in context.choices[key.name]
        if make.const(choice) not in keys
        and rest.scope.allows(make.equals(key, make.const(choice)))
    ]
    if missing and not rest.scope.calls:
        message = f"this table has no entry for {missing[0]!r}, which `{key.name}` may be"
        context.warn(node.span, message, "add one, or a `default`")
    return bool(missing)
