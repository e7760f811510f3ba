# Copied here by opgen, as support for the generated code. Do not edit.
"""Prints formulas as Python expressions, with no more brackets than a reader needs."""

from itertools import groupby

from .layout import Tree, layout
from .nodes import Atom
from .quoting import quoted, quoted_alone

_IF, _OR, _AND, _COMPARE, _SUM, _DIVIDE, _PRODUCT, _POWER, _ATOM = range(9)


def show(x: object) -> str:
    tree = layout(x)
    return quoted_alone(tree.args[0]) if isinstance(tree, Atom) else _text(tree)[0]


def _at(level: int, tree: Tree) -> str:
    text, binding = _text(tree)
    return text if binding >= level else f"({text})"


def _text(tree: Tree) -> tuple[str, int]:
    """The text, and how tightly it binds."""
    if isinstance(tree, int):
        return str(tree), _ATOM if tree >= 0 else _SUM
    if isinstance(tree, Atom):
        return quoted(tree.args[0]), _ATOM
    operator, *args = tree
    if operator == "+":
        text = _at(_SUM, args[0])
        for term in args[1:]:
            factor = term if isinstance(term, int) else _factor(term)
            part = _at(_SUM, term)
            text += f" - {part[1:]}" if factor < 0 else f" + {part}"
        return text, _SUM
    if operator == "*":
        return _product(args[0], args[1:])
    if operator in ("//", "/", "%"):
        spaced = " % " if operator == "%" else operator
        return f"{_at(_PRODUCT, args[0])}{spaced}{_at(_POWER, args[1])}", _DIVIDE
    if operator == "if":
        return f"{_at(_OR, args[1])} if {_at(_OR, args[0])} else {_at(_IF, args[2])}", _IF
    if operator in ("and", "or"):
        level = _AND if operator == "and" else _OR
        return f" {operator} ".join(_at(_COMPARE, arg) for arg in args), level
    if operator == "floor32":
        return f"floor(f32({_at(_IF, ('/', *args))}))", _ATOM
    if operator[0].isalpha():
        return f"{operator}({', '.join(_at(_IF, arg) for arg in args)})", _ATOM
    return f"{_at(_SUM, args[0])} {operator} {_at(_SUM, args[1])}", _COMPARE


def _factor(tree: Tree) -> int:
    return tree[1] if isinstance(tree, tuple) and tree[0] == "*" else 1


def _product(factor: int, parts: list[Tree]) -> tuple[str, int]:
    texts = [str(abs(factor))] if abs(factor) != 1 else []
    for text, run in groupby(_at(_ATOM, part) for part in parts):
        count = len(list(run))
        texts.append(text if count == 1 else f"{text}**{count}")
    if factor < 0:
        return "-" + "*".join(texts), _SUM
    return "*".join(texts), _PRODUCT if len(texts) > 1 else _POWER
