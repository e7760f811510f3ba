"""A namespace's functions. Each call gives the parameters their types."""

from __future__ import annotations

from typing import TYPE_CHECKING

from opgen.compiler import syntax
from opgen.compiler.coercion import settle
from opgen.compiler.definitions import Definition
from opgen.compiler.growth import terms
from opgen.compiler.scope import Binding, NeedsSteps, Scope
from opgen.diagnostics import SpecError, mistake
from opgen.frozen import replace
from opgen.ir import make
from opgen.ir.formula import Apply, Dtypes, Expr, Function, located, walk
from opgen.ir.names import unused
from opgen.ir.types import BOOL, STR, TENSOR, Know, seq

if TYPE_CHECKING:
    from opgen.compiler.checker import Checker

MAX_CALL_DEPTH = 12


def apply(checker: Checker, node: syntax.Invoke, definition: Definition) -> Expr:
    scope = checker.scope
    nodes = dict(zip(definition.params, node.args, strict=False))
    nodes |= {keyword.name: keyword.value for keyword in node.keywords}
    count = len(node.args) + len(node.keywords)
    if count != len(definition.params) or nodes.keys() != set(definition.params):
        raise mistake(node.span, f"`{node.function}` takes ({', '.join(definition.params)})")
    if len(scope.calls) >= MAX_CALL_DEPTH:
        raise mistake(node.span, f"functions call each other more than {MAX_CALL_DEPTH} deep")
    args = {name: _argument(checker, nodes[name]) for name in definition.params}
    body = definition.body
    try:
        result = _shared(checker, node, body, args) or _inlined(checker, node, body, args)
    except SpecError as error:
        note = (node.span, f"in this call of `{node.function}`")
        noted = [replace(d, related=(*d.related, note)) for d in error.diagnostics]
        raise SpecError(*noted) from None
    scope.context.spend(terms(result), node.span)
    return result


def _argument(checker: Checker, node: syntax.Node) -> Binding:
    if isinstance(node, syntax.Name):
        # An optional thing may be passed on for the function to ask `given`.
        return checker.binding(node)
    expr = settle(checker.check(node), node)
    return Binding(expr, node.span, "an argument", parenthesized=checker.is_parenthesized(node))


def _inlined(
    checker: Checker, node: syntax.Invoke, source: syntax.Node, args: dict[str, Binding]
) -> Expr:
    results = {key: result for key, result in checker.scope.names.items() if "." in key}
    scope = replace(
        checker.scope, names=results | args, calls=(*checker.scope.calls, node.function)
    )
    return checker.within(scope).check(source)


def _shared(
    checker: Checker, node: syntax.Invoke, source: syntax.Node, args: dict[str, Binding]
) -> Expr | None:
    """A call of a function of its own in generated code, unless it needs the caller's scope."""
    context = checker.scope.context
    values = [binding.expr for binding in args.values() if binding.expr]
    if any(binding.needs for binding in args.values()):
        return None
    if any(value.type in (TENSOR, seq(TENSOR)) for value in values):
        return None
    params = tuple(
        # Only certainty about flags and strings pays for a second copy of the function.
        make.var(name, value.type, value.know if value.type in (BOOL, STR) else Know.NOTHING)
        for name, value in zip(args, values, strict=True)
    )
    key = (source.span, params)
    if key not in context.functions:
        names = {p.name: Binding(p, node.span, "a parameter") for p in params}
        calls = (*checker.scope.calls, node.function)
        scope = Scope(context, names, {}, loops=frozenset(names), calls=calls, is_shared=True)
        try:
            body = located(settle(checker.within(scope).check(source), source), source.span)
        except NeedsSteps:
            return None
        if any(isinstance(part, Dtypes) for part in walk(body)):
            return None
        taken = {function.name for function in context.functions.values()}
        context.functions[key] = Function(
            unused(node.function.rpartition(".")[2], taken), params, body
        )
    function = context.functions[key]
    total = function.body.total and all(value.total for value in values)
    return Apply(function.body.type, function.body.know, total, function, tuple(values))
