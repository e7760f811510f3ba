"""Reads formulas and messages.

The grammar is Python's, but Python's parser cannot serve: it refuses names such as `lambda`, which
real ops use, and cannot tell `(N)` from `N`.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from opgen.compiler import syntax
from opgen.compiler.syntax import Node
from opgen.compiler.tokens import Token, tokenize
from opgen.diagnostics import Span, SpecError, Text, mistake

MAX_DEPTH = 48

_CONSTANTS = {"True": True, "False": False, "None": None}
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=", "in")
# Python's precedence, loosest first.
_LEVELS = {
    op: level
    for level, ops in enumerate(["|", "&", "<< >>", "+ -", "* / // %"])
    for op in ops.split()
}
_ESCAPES = {"n": "\n", "t": "\t", "\\": "\\", '"': '"', "'": "'"}


def parse(source: Text, start: int = 0, end: int | None = None) -> Node:
    """The formula in `source[start:end]`. Brackets around a whole sequence may be left out."""
    parser = _Parser(source, tokenize(source, start, len(source) if end is None else end))
    if parser.token.kind == "end":
        raise parser.error("a formula is missing here")
    node = parser.sequence(parser.token, None)
    if parser.token.kind != "end":
        raise parser.unexpected()
    # Each level takes a token, but for that of a sequence without brackets and of a chain.
    if 2 * len(parser.tokens) < MAX_DEPTH:
        return node
    level = [node]
    for _ in range(MAX_DEPTH):
        # A chained comparison shares its middle operands, which must not count twice.
        level = list({id(c): c for parent in level for c in syntax.children(parent)}.values())
        if not level:
            return node
    raise _too_deep(node.span)


def parse_message(source: Text) -> list[str | Node]:
    """Text and the formulas between its braces."""
    parts: list[str | Node] = []
    for found in re.finditer(r"""\{\{|\}\}|\{((?>"[^"]*"|'[^']*'|[^{}])*?)\}|[^{}]+|.""", source):
        if found[1] is not None:
            parts.append(parse(source, found.start(1), found.end(1)))
        elif found[0] in "{}":
            raise mistake(
                source.part(found.start(), found.end()),
                "this brace in a message has no partner",
                f"write `{found[0] * 2}` for the brace itself",
            )
        else:
            parts.append(found[0][0] if found[0] in ("{{", "}}") else found[0])
    return parts


def _too_deep(span: Span) -> SpecError:
    return mistake(
        span, f"this formula is nested more than {MAX_DEPTH} deep", "split it with `let`"
    )


class _Parser:
    def __init__(self, source: Text, tokens: list[Token]) -> None:
        self.source = source
        self.tokens = tokens
        self.position = 0
        self.depth = 0

    @property
    def token(self) -> Token:
        return self.tokens[self.position]

    def peek(self) -> str:
        return self.tokens[min(self.position + 1, len(self.tokens) - 1)].text

    def take(self, *texts: str) -> str | None:
        text = self.tokens[self.position].text
        if text not in texts:
            return None
        self.position += 1
        return text

    def since(self, first: Token) -> tuple[Span, str]:
        end = self.tokens[self.position - 1].end
        return self.source.part(first.start, end), " ".join(self.source[first.start : end].split())

    def error(self, message: str, help: str | None = None, at: Token | None = None) -> SpecError:
        token = at or self.token
        return mistake(self.source.part(token.start, token.end), message, help)

    def unexpected(self) -> SpecError:
        token = self.token
        if token.kind == "end":
            return self.error("the formula ends too soon")
        help = {
            "=": "write `==` to compare",
            "is": "write `==`, or `given(name)` for something optional",
            ":": "`:` belongs in a slice, as in `dims[1:3]`",
        }.get(token.text)
        if help is None and token.kind != "op" and self.position:
            help = "an operator or a comma may be missing before it"
        return self.error(f"`{token.text}` is not expected here", help)

    def close(self, opening: Token, bracket: str) -> None:
        if not self.take(bracket):
            if self.token.kind == "end":
                raise self.error(f"this `{opening.text}` is never closed", at=opening)
            raise self.unexpected()

    def nested(self, read: Callable[[], Node]) -> Node:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise _too_deep(self.source.part(self.token.start, self.token.end))
        node = read()
        self.depth -= 1
        return node

    def sequence(self, first: Token, closing: str | None) -> Node:
        """What stands between brackets, or in a whole formula if `closing` is None."""
        items: list[Node] = []
        is_tuple = closing == "]"
        loop = None
        while self.token.text != (closing or ""):
            item_start = self.token
            items.append(self.item())
            if self.token.text == "for" and len(items) == 1:
                loop = self.loop(item_start, items[0])
                break
            if not self.take(","):
                break
            is_tuple = True
        if closing:
            self.close(first, closing)
        if loop:
            return loop
        if is_tuple or len(items) != 1 or syntax.is_star(items[0]):
            return syntax.Tuple(*self.since(first), tuple(items))
        return syntax.Parens(*self.since(first), items[0]) if closing else items[0]

    def item(self) -> Node:
        first = self.token
        if self.take("*"):
            operand = self.nested(self.binary)
            return syntax.Prefix(*self.since(first), "*", operand)
        return self.expression()

    def loop(self, first: Token, element: Node) -> Node:
        self.take("for")
        target = self.targets()
        if not self.take("in"):
            raise self.error("`in` is expected here")
        source = self.disjunction()
        test = None
        while self.take("if"):
            more = self.disjunction()
            test = syntax.Infix(more.span, more.text, "and", test, more) if test else more
        nested = self.token.text == "for"
        if nested:
            inner = element
            element = self.nested(lambda: self.loop(first, inner))
        return syntax.Loop(*self.since(first), element, target, source, test, nested)

    def targets(self) -> Node:
        first = self.token
        items: list[Node] = []
        while True:
            token = self.token
            if self.take("("):
                items.append(self.nested(self.targets))
                self.close(token, ")")
            elif token.kind == "name" and token.text not in _CONSTANTS:
                self.position += 1
                items.append(syntax.Name(*self.since(token), token.text))
            else:
                raise self.error("a loop's variable is expected here")
            if not self.take(","):
                break
        return items[0] if len(items) == 1 else syntax.Tuple(*self.since(first), tuple(items))

    def expression(self) -> Node:
        return self.nested(self.conditional)

    def conditional(self) -> Node:
        first = self.token
        then = self.disjunction()
        keyword = self.token
        if not self.take("if"):
            return then
        test = self.disjunction()
        if not self.take("else"):
            raise self.error("this `if` has no `else`", at=keyword)
        otherwise = self.expression()
        return syntax.Conditional(*self.since(first), then, test, otherwise)

    def chain(self, operand: Callable[[], Node], *ops: str) -> Node:
        first = self.token
        left = operand()
        while op := self.take(*ops):
            right = operand()
            left = syntax.Infix(*self.since(first), op, left, right)
        return left

    def disjunction(self) -> Node:
        return self.chain(lambda: self.chain(self.negation, "and"), "or")

    def negation(self) -> Node:
        first = self.token
        if self.take("not"):
            operand = self.nested(self.negation)
            return syntax.Prefix(*self.since(first), "not", operand)
        result = left = self.binary()
        left_start = first
        while True:
            if self.token.text == "not" and self.peek() == "in":
                self.position += 2
                op = "not in"
            elif not (op := self.take(*_COMPARISONS) or ""):
                return result
            right_start = self.token
            if result is not left and isinstance(left, syntax.Infix) and left.op in ("&", "|"):
                raise mistake(
                    left.span,
                    f"`{left.op}` binds tighter than the comparisons on both sides of it",
                    f"write `{'and' if left.op == '&' else 'or'}` to join two tests, "
                    f"or `({left.text})` if the bits are meant",
                )
            right = self.binary()
            test = syntax.Infix(*self.since(left_start), op, left, right)
            chained = result is not left
            result = syntax.Infix(*self.since(first), "and", result, test) if chained else test
            left, left_start = right, right_start

    def binary(self, loosest: int = 0) -> Node:
        first = self.token
        left = self.signed()
        while (level := _LEVELS.get(op := self.token.text, -1)) >= loosest:
            self.position += 1
            right = self.binary(level + 1)
            left = syntax.Infix(*self.since(first), op, left, right)
        return left

    def signed(self) -> Node:
        first = self.token
        if op := self.take("-", "+"):
            operand = self.nested(self.signed)
            return syntax.Prefix(*self.since(first), op, operand)
        base = self.postfix()
        if self.take("**"):
            exponent = self.nested(self.signed)
            return syntax.Infix(*self.since(first), "**", base, exponent)
        return base

    def postfix(self) -> Node:
        first = self.token
        node = self.atom()
        while True:
            opening = self.token
            if self.take("."):
                name = self.token
                if name.kind != "name":
                    raise self.error("`shape`, `rank`, `dtype` or `value` is expected here")
                self.position += 1
                node = syntax.Field(*self.since(first), node, name.text)
            elif self.take("["):
                node = self.subscript(first, opening, node)
            elif opening.text == "(":
                match node:
                    case syntax.Name(name=function):
                        node = self.call(first, function)
                    case syntax.Field(owner=syntax.Name(name=namespace), name=op):
                        node = self.call(first, f"{namespace}.{op}")
                    case _:
                        raise self.error(
                            "only a built-in, a namespace's function or an op can be called, "
                            "by its bare name or as `namespace.Op`"
                        )
            else:
                return node

    def subscript(self, first: Token, opening: Token, owner: Node) -> Node:
        parts = [None if self.token.text == ":" else self.expression()]
        while len(parts) < 3 and self.take(":"):
            parts.append(None if self.token.text in (":", "]") else self.expression())
        self.close(opening, "]")
        if len(parts) == 1 and parts[0]:
            return syntax.Subscript(*self.since(first), owner, parts[0])
        start, stop, step = [*parts, None][:3]
        return syntax.Slice(*self.since(first), owner, start, stop, step)

    def call(self, first: Token, function: str) -> Node:
        opening = self.token
        self.position += 1
        args: list[Node] = []
        keywords: list[syntax.Keyword] = []
        while self.token.text != ")":
            start = self.token
            if start.kind == "name" and self.peek() == "=":
                self.position += 2
                value = self.expression()
                keywords.append(syntax.Keyword(*self.since(start), start.text, value))
            elif keywords:
                raise self.error("an argument by position cannot follow one by name")
            else:
                arg = self.item()
                args.append(self.loop(start, arg) if self.token.text == "for" else arg)
            if not self.take(","):
                break
        self.close(opening, ")")
        return syntax.Invoke(*self.since(first), function, tuple(args), tuple(keywords))

    def atom(self) -> Node:
        token = self.token
        if token.kind in ("op", "end") and token.text not in ("(", "["):
            raise self.unexpected()
        self.position += 1
        if token.kind == "op":
            return self.sequence(token, ")" if token.text == "(" else "]")
        if token.kind == "number":
            return syntax.Literal(*self.since(token), self.number(token))
        if token.kind == "string":
            body = re.sub(r"\\(.)", lambda m: _ESCAPES.get(m[1], m[0]), token.text[1:-1])
            return syntax.Literal(*self.since(token), body)
        if token.text in _CONSTANTS:
            return syntax.Literal(*self.since(token), _CONSTANTS[token.text])
        return syntax.Name(*self.since(token), token.text)

    def number(self, token: Token) -> int | float:
        if len(token.text) > 400:
            raise self.error("this number is too long", at=token)
        if not token.text.isascii():
            raise self.error(f"`{token.text}` is not a number", at=token)
        try:
            if re.fullmatch(r"[0-9_]+|0[xXbBoO]\w+", token.text):
                return int(token.text, 0)
            return float(token.text)
        except ValueError:
            product = re.fullmatch(r"([0-9]+)([A-Za-z]\w*)", token.text)
            help = f"write `{product[1]} * {product[2]}`" if product else None
            raise self.error(f"`{token.text}` is not a number", help, token) from None
