"""What a formula means when Python itself evaluates it, with nothing of opgen's runtime."""

import ast
import itertools
import math
from fractions import Fraction
from types import SimpleNamespace

import numpy as np


class _Eager(ast.NodeTransformer):
    """A comprehension evaluates all its items, and is a tuple."""

    def visit_GeneratorExp(self, node):
        self.generic_visit(node)
        return ast.Call(
            ast.Name("tuple", ast.Load()), [ast.ListComp(node.elt, node.generators)], []
        )

    def visit_Call(self, node):
        """A table evaluates only the value that it gives."""
        self.generic_visit(node)
        if getattr(node.func, "id", None) != "lookup":
            return node
        key = ast.unparse(node.args[0])
        result = ast.unparse(node.keywords[0].value) if node.keywords else "()[0]"
        for entry in reversed(node.args[1:]):
            option, value = map(ast.unparse, entry.elts)
            result = f"(({value}) if ({key}) == {option} else {result})"
        return ast.parse(result, mode="eval").body


def _only(values):
    (value,) = values
    return value


def _place(items, index):
    return range(len(items))[index]


def _broadcast(a, b):
    if isinstance(a, int):
        return _only({a, b} - {1} or {1})
    pairs = itertools.zip_longest(a[::-1], b[::-1], fillvalue=1)
    return tuple(itertools.starmap(_broadcast, pairs))[::-1]


def _insert(items, index, item):
    at = _place((*items, item), index)
    return (*items[:at], item, *items[at:])


def _f32(x):
    with np.errstate(over="ignore"):
        return float(np.float32(x))


_BUILTINS = {
    **{f.__name__: f for f in (abs, all, any, enumerate, float, int, len, max, min, round, sum)},
    **{f.__name__: f for f in (tuple, math.ceil, math.floor, math.isqrt, math.prod)},
    "accumulate": lambda items: tuple(itertools.accumulate(items)),
    "bit_length": int.bit_length,
    "unique": lambda items: tuple(dict.fromkeys(items)),
    "axis_index": lambda axis, rank: range(rank)[axis],
    "broadcast": _broadcast,
    "ceil_div": lambda a, b: math.ceil(Fraction(a, b)),
    "clamp": lambda x, low, high: min(max(x, low), high),
    "distinct": lambda items: len(set(items)) == len(items),
    "f32": _f32,
    "fill": lambda item, count: (item,) * count,
    "index": tuple.index,
    "insert": _insert,
    "put": lambda s, i, item: (*s[: _place(s, i)], item, *s[_place(s, i) + 1 :]),
    "range": lambda *args: tuple(range(*args)),
    "remove": lambda s, i: s[: _place(s, i)] + s[_place(s, i) + 1 :],
    "reversed": lambda items: items[::-1],
    "same": lambda a, b: _only({a, b}),
    "sorted": lambda items: tuple(sorted(items)),
    "trunc_div": lambda a, b: math.trunc(Fraction(a, b)),
    "zip": lambda *sources: zip(*sources, strict=True),
    "halve": lambda n: n // 2,
    "spread": lambda items, by: tuple(item * by for item in items),
    "pick": lambda test, a, b: a if test else b // 2,
}


def evaluator(formula):
    """A function from a call of `formula_bench` to the formula's value, or to None if it fails."""
    tree = ast.fix_missing_locations(_Eager().visit(ast.parse(formula, mode="eval")))
    code = compile(tree, formula, "eval")

    def evaluate(call):
        inputs, attrs = call
        names = {
            name: SimpleNamespace(shape=x.shape, rank=len(x.shape), value=x.value)
            for name, x in zip("xvumw", inputs, strict=True)
        }
        shape = inputs[0].shape
        names |= {"A": shape[0], "B": shape[1], "rest": shape[2:], **attrs}
        try:
            return eval(code, {"__builtins__": _BUILTINS, **names})
        except (ValueError, ArithmeticError, IndexError):
            return None

    return evaluate
