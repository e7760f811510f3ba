"""A namespace's functions. Each call gives the parameters their types."""

from __future__ import annotations

import functools
from dataclasses import replace
from typing import TYPE_CHECKING

from opgen.compiler import parser, syntax
from opgen.compiler.coercion import settle
from opgen.compiler.growth import terms
from opgen.compiler.scope import Binding, Definition, Scope
from opgen.diagnostics import Diagnostic, Span, SpecError, Text, mistake
from opgen.ir import make
from opgen.ir.formula import Apply, Dtypes, Expr, Function, located, walk
from opgen.ir.names import unused
from opgen.ir.types import BOOL, STR, TENSOR, Know, seq

if TYPE_CHECKING:
    from opgen.compiler.checker import Checker
    from opgen.spec.model import Namespace

MAX_CALL_DEPTH = 12


def read_definitions(settings: Namespace) -> tuple[dict[str, Definition], list[Diagnostic]]:
    # Every file of a namespace asks. Equal texts may stand in different places, so spans count.
    functions = tuple((head, body, body.span) for head, body in settings.functions.items())
    definitions, mistakes = _read(functions)
    return dict(definitions), list(mistakes)


@functools.lru_cache(8)
def _read(
    functions: tuple[tuple[Text, Text, Span], ...],
) -> tuple[dict[str, Definition], list[Diagnostic]]:
    definitions: dict[str, Definition] = {}
    mistakes: list[Diagnostic] = []
    for head_text, body_text, _ in functions:
        try:
            head = parser.parse(head_text)
            if not isinstance(head, syntax.Invoke) or head.keywords:
                raise mistake(head.span, "a function's head is written `name(a, b)`")
            params = tuple(arg.name for arg in head.args if isinstance(arg, syntax.Name))
            if len(set(params)) != len(head.args):
                raise mistake(head.span, "a function's parameters must be distinct names")
            if head.function in definitions:
                raise mistake(head.span, f"`{head.function}` is defined twice")
            definitions[head.function] = Definition(params, syntax.Broken(head.span, ""))
            definitions[head.function] = Definition(params, parser.parse(body_text))
        except SpecError as error:
            mistakes += error.diagnostics
    for name, definition in definitions.items():
        if call := _call_of(name, definition.body, definitions, set()):
            mistakes.append(Diagnostic(call.span, f"`{name}` calls itself, which no function may"))
            definitions[name] = definition._replace(body=syntax.Broken(call.span, ""))
    return definitions, mistakes


def _call_of(
    name: str, node: syntax.Node, definitions: dict[str, Definition], seen: set[str]
) -> syntax.Node | None:
    """A call in `node` that leads to the function `name`."""
    pending = [(node, node)]
    while pending:
        part, origin = pending.pop()
        own = part is origin
        if isinstance(part, syntax.Invoke) and part.function in definitions:
            if part.function == name:
                return origin
            if part.function not in seen:
                seen.add(part.function)
                pending.append((definitions[part.function].body, origin))
        pending += [(child, child if own else origin) for child in syntax.children(part)]
    return None


def apply(checker: Checker, node: syntax.Invoke) -> Expr:
    scope = checker.scope
    definition = scope.context.definitions[node.function]
    nodes = dict(zip(definition.params, node.args, strict=False))
    nodes |= {keyword.name: keyword.value for keyword in node.keywords}
    count = len(node.args) + len(node.keywords)
    if count != len(definition.params) or nodes.keys() != set(definition.params):
        raise mistake(node.span, f"`{node.function}` takes ({', '.join(definition.params)})")
    if len(scope.calls) >= MAX_CALL_DEPTH:
        raise mistake(node.span, f"functions call each other more than {MAX_CALL_DEPTH} deep")
    args = {name: _argument(checker, nodes[name]) for name in definition.params}
    try:
        result = _shared(checker, node, args) or _inlined(checker, node, args)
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


def _inlined(checker: Checker, node: syntax.Invoke, args: dict[str, Binding]) -> Expr:
    results = {key: result for key, result in checker.scope.names.items() if "." in key}
    scope = replace(
        checker.scope, names=results | args, calls=(*checker.scope.calls, node.function)
    )
    return checker.within(scope).check(scope.context.definitions[node.function].body)


def _shared(checker: Checker, node: syntax.Invoke, args: dict[str, Binding]) -> Expr | None:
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
    key = (node.function, params)
    if key not in context.functions:
        names = {p.name: Binding(p, node.span, "a parameter") for p in params}
        calls = (*checker.scope.calls, node.function)
        scope = Scope(context, names, loops=frozenset(names), calls=calls)
        source = context.definitions[node.function].body
        body = located(settle(checker.within(scope).check(source), source), source.span)
        if any(isinstance(part, Dtypes) for part in walk(body)):
            return None
        taken = {function.name for function in context.functions.values()}
        context.functions[key] = Function(unused(node.function, taken), params, body)
    function = context.functions[key]
    total = function.body.total and all(value.total for value in values)
    return Apply(function.body.type, function.body.know, total, function, tuple(values))
