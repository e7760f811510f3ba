"""Ops that evaluate any formula over one fixed set of names, and calls that give those values."""

import json
import math
from typing import NamedTuple

from opgen.runtime import UNKNOWN, Tensor
from opgen.runtime.dtypes import BITS
from tests.targets.cpp.both_targets import ops_of, python_functions

# Added to an integer formula, so that a negative result is a dim too.
OFFSET = 2**62
PER_OP = 16

SETTINGS = """
functions:
  halve(n): n // 2
  spread(items, by): (item * by for item in items)
  pick(test, a, b): a if test else halve(b)
"""

SIGNATURE = {
    "inputs": {
        "x": "(A, B, *rest)",
        "v": {"dtype": "int64"},
        "u": {"dtype": "float64"},
        "m": {"dtype": "bool"},
        "w": {},
    },
    "attrs": {
        "k": "int",
        "j": "int",
        "f": "float",
        "g": "float",
        "ks": "ints",
        "flag": "bool",
        "mode": "str",
        "to": "dtype",
        "show": "bool",
    },
}


def spec_text(name, formulas, integers=()):
    """With `show`, the op fails with the value of formula `which` as its message.

    Without it, a formula that is among `integers` is the one dim of the output.
    """
    cases = [
        {
            "when": f"which == {i}",
            "let": {f"result{i}": formula},
            "require": [{"check": "not show", "message": f"= {{result{i}}}"}],
            "outputs": {"y": f"(result{i} + {OFFSET},)" if formula in integers else "()"},
        }
        for i, formula in enumerate(formulas)
    ]
    attrs = {**SIGNATURE["attrs"], "which": {"type": "int", "choices": list(range(len(cases)))}}
    return json.dumps(
        {"op": name, **SIGNATURE, "attrs": attrs, "cases": cases, "outputs": {"y": {}}}
    )


class Formula(NamedTuple):
    text: str
    op: str
    function: object
    which: int

    def arguments(self, call, show):
        inputs, attrs = call
        return inputs, {**attrs, "which": self.which, "show": show}

    def assert_same_in_cpp(self, rules, call, show=True):
        if difference := rules.difference(self.op, self.function, *self.arguments(call, show)):
            raise AssertionError(f"{self.text}\n{difference}")

    def run(self, call, show):
        inputs, attrs = self.arguments(call, show)
        return self.function(*inputs, **attrs)[0]


def bench(formulas, integers=()):
    """The ops that hold these formulas, and a way to call each one."""
    ops, callables = [], []
    for start in range(0, len(formulas), PER_OP):
        batch = formulas[start : start + PER_OP]
        (op,) = ops_of(spec_text(f"Bench{start}", batch, integers), settings=SETTINGS)
        function = python_functions(op)[1]
        ops.append(op)
        callables += [Formula(text, op.full_name, function, i) for i, text in enumerate(batch)]
    return ops, callables


_EDGES = [2**n + d for n in (24, 31, 32, 53, 62) for d in (-1, 0, 1)] + [2**63 - 2, 2**63 - 1]
_FLOATS = [0.0, -0.0, 0.5, 1.5, 2.5, -0.5, -2.5, 0.1, 0.7, 1 / 3, 1.0, 2.0, -3.0, 1e-5, 123456.789]
_FLOAT_EDGES = [math.inf, -math.inf, math.nan, 1e308, -1e300, 5e-324, 1e-310, 1e16, 1e22, 6e-8]
_FLOAT_EDGES += [2.0**63, -(2.0**63), 2.0**64, 2.0**53, 65519.9, 65520.0, 3.4028235677973366e38]
_MODES = ["a", "b", "", "it's", "a\"'\\\n", "é", "NHWC", "\x01\t"]


def random_call(rng, wild=0.15):
    """Inputs and attributes, all known. `wild` is the share of numbers that are extreme."""

    def dim():
        if rng.random() < wild:
            return rng.choice([*_EDGES, rng.getrandbits(63), rng.getrandbits(40)])
        return rng.choice([0, 1, 1, 1, 2, 2, 3, 3, 4, 5, 7, 12])

    def integer():
        return dim() if rng.random() < 0.65 else -dim() - 1

    def real():
        if rng.random() < 2 * wild:
            return rng.choice([*_FLOAT_EDGES, math.ldexp(rng.uniform(-1, 1), rng.randint(-80, 80))])
        return rng.choice(_FLOATS)

    def truth():
        return rng.random() < 0.5

    def some(draw):
        return tuple(draw() for _ in range(rng.choice([0, 1, 1, 2, 2, 2, 3, 4])))

    def vector(draw, dtype):
        value = some(draw)
        return Tensor((len(value),), dtype, value)

    any_number = (lambda: rng.choice([integer, integer, real, truth])(), None)
    kinds = [any_number, (integer, "int64"), (real, "float32"), (lambda: dim() * 2, "uint64")]
    draw, dtype = rng.choice([*kinds, (truth, "bool")])
    shape = rng.choice([(), (1,), (2,), (3,), (2, 1), (2, 3), (0,)])
    inputs = [
        Tensor((dim(), dim(), *some(dim)), "float32"),
        vector(integer, "int64"),
        vector(real, "float64"),
        vector(truth, "bool"),
        Tensor(shape, dtype, [draw() for _ in range(math.prod(shape))]),
    ]
    attrs = {"k": integer(), "j": integer(), "f": real(), "g": real(), "ks": some(integer)}
    attrs |= {"flag": truth(), "mode": rng.choice(_MODES), "to": rng.choice(list(BITS))}
    return inputs, attrs


def forget(rng, call, share=0.25):
    """The same call, with a share of what may be unknown made so."""

    def maybe(value, scale=1.0):
        return None if rng.random() < share * scale else value

    def tensor(x):
        shape = maybe(tuple(map(maybe, x.shape)), 0.4)
        value = x.value and maybe(tuple(map(maybe, x.value)), 0.5)
        return Tensor(shape, maybe(x.dtype), value)

    inputs, attrs = call
    hidden = {name: maybe(attrs[name]) for name in ("k", "j", "f", "g")}
    hidden["ks"] = UNKNOWN if rng.random() < share / 2 else tuple(map(maybe, attrs["ks"]))
    return [*map(tensor, inputs)], attrs | hidden


def named(rng, call):
    """The call with names for some of its positive integers, and what each name stands for."""
    bindings = {}

    def name(number):
        if number < 1 or rng.random() < 0.25:
            return number
        bindings[f"n{len(bindings)}"] = number
        return f"n{len(bindings) - 1}"

    (x, v, *others), attrs = call
    x = Tensor(tuple(map(name, x.shape)), x.dtype)
    v = Tensor(v.shape, v.dtype, tuple(map(name, v.value)))
    return ([x, v, *others], {**attrs, "k": name(attrs["k"])}), bindings
