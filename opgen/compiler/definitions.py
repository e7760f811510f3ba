"""Reads the functions that a namespace defines."""

from __future__ import annotations

import functools
from typing import NamedTuple

from opgen.compiler import parser, syntax
from opgen.diagnostics import Diagnostic, Span, SpecError, Text, mistake
from opgen.spec.model import Namespace


class Definition(NamedTuple):
    """A namespace's function, before any call has given its parameters types."""

    params: tuple[str, ...]
    body: syntax.Node
    head: Span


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
            if not isinstance(head, syntax.Invoke) or head.keywords or "." in head.function:
                raise mistake(head.span, "a function's head is written `name(a, b)`")
            params = tuple(arg.name for arg in head.args if isinstance(arg, syntax.Name))
            if len(set(params)) != len(head.args):
                raise mistake(head.span, "a function's parameters must be distinct names")
            if head.function in definitions:
                raise mistake(head.span, f"`{head.function}` is defined twice")
            definitions[head.function] = Definition(params, syntax.Broken(head.span, ""), head.span)
            definitions[head.function] = Definition(params, parser.parse(body_text), head.span)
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
