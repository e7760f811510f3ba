"""`promote(...)`: what each argument brings, and the namespace's table as a function."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable
from typing import TYPE_CHECKING

from opgen.compiler import syntax
from opgen.compiler.coercion import coerce, settle
from opgen.compiler.dtype_sets import dtype_hint
from opgen.compiler.scope import Context, given
from opgen.diagnostics import Span, Text, mistake
from opgen.ir import builtins, make
from opgen.ir.formula import Apply, Expr, Function, Param, located
from opgen.ir.names import unused
from opgen.ir.types import BOOL, DTYPE, INT, NUMERIC, SHAPE, TENSOR, Know, seq
from opgen.runtime.dtypes import BITS
from opgen.runtime.promotion import NUMBER, NUMBER_DTYPES, OF_TENSOR, above, kind_of
from opgen.spec.promotion import Promotion

if TYPE_CHECKING:
    from opgen.compiler.checker import Checker


def promoted(checker: Checker, node: syntax.Invoke) -> Expr:
    function = _function(checker.scope.context, node.span)
    dtypes, priorities = zip(*(_argument(checker, arg) for arg in node.args), strict=True)
    args = make.sequence(dtypes, DTYPE), make.sequence(priorities, INT)
    return Apply(DTYPE, Know.NOTHING, False, function, args)


def _argument(checker: Checker, node: syntax.Node) -> tuple[Expr, Expr]:
    """Its dtype and its priority, starred if it stands for several or may be left out."""
    node = next(syntax.children(node)) if syntax.is_star(node) else node
    if isinstance(node, syntax.Name) and not checker.scope.has_any(checker.binding(node).needs):
        if len(needs := checker.binding(node).needs) == 1:
            test = given(*needs)
            dtype, priority = _argument(checker.under(test), node)
            return _if_given(test, dtype), _if_given(test, priority)
    value = settle(checker.check(node), node)
    if not value.type.item:
        return _parts(checker, value, node)
    item = make.item_of(value, checker.scope.loop_name("entry"))
    has_gaps = item.type == TENSOR and checker.scope.context.has_gaps
    present = make.call(builtins.IS_GIVEN, BOOL, item) if has_gaps else None
    dtype, priority = (
        make.star(value if part is item else make.comprehension(part, [item], [value], present))
        for part in _parts(checker, item, node)
    )
    return dtype, priority


def _if_given(test: Expr, item: Expr) -> Expr:
    with_it, without = make.sequence([item], item.type), make.sequence([], item.type)
    return make.star(make.choice(test, with_it, without))


def _parts(checker: Checker, value: Expr, node: syntax.Node) -> tuple[Expr, Expr]:
    if value.type == TENSOR:
        known = isinstance(value, Param) and checker.scope.fields.get((value.name, "dtype"))
        dtype = known or make.call(builtins.DTYPE_OF, DTYPE, value)
        return dtype, make.call(builtins.PRIORITY_OF, INT, value)
    if value.type in (*NUMERIC, BOOL):
        return dtype_of_number(value), make.const(NUMBER)
    role = "what is promoted, unless it is a tensor or a number,"
    return coerce(value, DTYPE, node, role), make.const(OF_TENSOR)


def dtype_of_number(number: Expr) -> Expr:
    fixed = {"bool": "bool", "int": "int64", "float": "float64"}.get(number.type.kind)
    if fixed and number.total:
        return make.const(fixed, DTYPE)
    return make.call(builtins.DTYPE_OF_NUMBER, DTYPE, number)


def _function(context: Context, span: Span) -> Function:
    tables = (home.settings.promotion for home in context.homes.in_reach(span))
    table = next(filter(None, tables), None)
    if table is None:
        help = (
            "add `promotion: {order: [bool, int32, int64, float32]}` to `_namespace.yaml`, "
            "or take MindSpore's with `uses: [mindspore]`"
        )
        raise mistake(span, "`promote` needs a table, and this namespace states none", help)
    if (key := ("promote", table)) not in context.functions:
        _check(table)
        params = make.var("dtypes", seq(DTYPE)), make.var("priorities", SHAPE)
        pairs = [row[:2] if row[2] == "none" else row for row in table.pairs]
        rules = _rows(table.order), _rows(pairs), _row(table.numbers or NUMBER_DTYPES)
        body = make.call(builtins.PROMOTE, DTYPE, *params, *rules, make.const(table.rank_0_yields))
        name = unused("promoted", {function.name for function in context.functions.values()})
        context.functions[key] = Function(name, params, located(body, span))
    return context.functions[key]


def _row(dtypes: Iterable[str]) -> Expr:
    return make.sequence([make.const(str(dtype), DTYPE) for dtype in dtypes], DTYPE)


def _rows(rows: Iterable[Iterable[str]]) -> Expr:
    return make.sequence(list(map(_row, rows)), seq(DTYPE))


def _above(table: Promotion, dtype: str) -> frozenset[str]:
    # The runtime remembers its answers, so it must not be given `Text`.
    return above(str(dtype), tuple(tuple(map(str, row)) for row in table.order))


@functools.lru_cache(8)
def _check(table: Promotion) -> None:
    for row in table.pairs:
        if len(row) != 3:
            raise mistake(row[0].span, "a pair is written `[a, b, result]`")
    results = (row[2] for row in table.pairs if row[2] != "none")
    named = [*itertools.chain(*table.order, *(row[:2] for row in table.pairs)), *results]
    for name in (*named, *table.numbers):
        if name not in BITS:
            raise mistake(name.span, f"`{name}` is not a dtype", dtype_hint(name))
    if table.numbers and [kind_of(name) for name in table.numbers] != [0, 1, 2, 3]:
        help = f"by default it is `[{', '.join(NUMBER_DTYPES)}]`"
        message = "`numbers` lists `bool`, an integer, a float and a complex dtype"
        raise mistake(table.numbers[0].span, message, help)
    members: dict[Text, None] = dict.fromkeys(itertools.chain(*table.order))
    wider = functools.partial(_above, table)
    excepted = [{a, b} for a, b, _ in table.pairs]
    for a, b in itertools.combinations(members, 2):
        if wider(a) == wider(b):
            raise mistake(b.span, f"`order` puts `{a}` and `{b}` each above the other")
        common = wider(a) & wider(b)
        if common and {a, b} not in excepted:
            if not any(wider(dtype) == common for dtype in common):
                help = f"state their result under `pairs`, as in `[{a}, {b}, {min(common)}]`"
                raise mistake(b.span, f"no single dtype is the least above `{a}` and `{b}`", help)
