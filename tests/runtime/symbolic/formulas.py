"""Random formulas that run on plain numbers and on symbolic ones alike.

A formula is a function of the names' values. Run on ints, it is the brute-force answer.
"""

import math
import operator
import os
import struct

from opgen.runtime import bits, symbolic

THOROUGH = os.environ.get("OPGEN_PROFILE") == "thorough"
SEEDS = range(8 if THOROUGH else 1)

RELATIONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]


def is_plain(*values):
    return all(isinstance(value, int | float) for value in values)


def minimum(a, b):
    return min(a, b) if is_plain(a, b) else symbolic.minimum(a, b)


def maximum(a, b):
    return max(a, b) if is_plain(a, b) else symbolic.maximum(a, b)


def select(test, a, b):
    return (a if test else b) if isinstance(test, bool) else symbolic.select(test, a, b)


def f32(x):
    return struct.unpack("f", struct.pack("f", x))[0] if is_plain(x) else symbolic.round_f32(x)


def applied(function, *parts):
    return lambda values: function(*(part(values) for part in parts))


def constant(value):
    return lambda values: value


def integer(rng, names, depth, floats=True):
    if depth == 0 or rng.random() < 0.1:
        if rng.random() < 0.75:
            return operator.itemgetter(rng.choice(names))
        return constant(rng.randint(-4, 9))

    def part():
        return integer(rng, names, rng.randint(max(depth - 2, 0), depth - 1), floats)

    roll = rng.random()
    if roll < 0.25:
        return applied(rng.choice([operator.add, operator.sub]), part(), part())
    if roll < 0.38:
        function = rng.choice([operator.add, operator.mul])
        return applied(function, part(), constant(rng.randint(-5, 6)))
    if roll < 0.43:
        if rng.random() < 0.5:
            function = rng.choice([bits.bit_and, bits.bit_or])
            return applied(function, part(), constant(rng.randint(-9, 13)))
        function = rng.choice([bits.shift_left, bits.shift_right])
        return applied(function, part(), constant(rng.randint(0, 3)))
    if roll < 0.63:
        function = rng.choice([operator.floordiv, operator.floordiv, operator.mod])
        return applied(function, part(), constant(rng.choice([2, 2, 3, 4, 5, 6, 8, -2, -3])))
    if roll < 0.75:
        return applied(rng.choice([minimum, maximum]), part(), part())
    if roll < 0.81:
        return applied(operator.mul, part(), part())
    if roll < 0.87:
        return applied(rng.choice([operator.floordiv, operator.mod]), part(), part())
    if roll < 0.93:
        return applied(select, truth(rng, names, depth - 1, floats), part(), part())
    if roll < 0.95 or not floats:
        return applied(abs, part())
    rounding = rng.choice([math.floor, math.ceil, math.trunc, round])
    return applied(rounding, real(rng, part))


def real(rng, part):
    factor = constant(rng.choice([2.0, 0.5, 1.5, -0.75, f32(0.7), 0.7, 3, 7]))
    result = applied(rng.choice([operator.mul, operator.truediv]), part(), factor)
    roll = rng.random()
    if roll < 0.2:
        return applied(operator.add, result, constant(rng.choice([0.5, -1.25, 0.1, 2])))
    if roll < 0.3:
        return applied(operator.truediv, part(), part())
    if roll < 0.4:
        return applied(rng.choice([minimum, maximum]), result, real(rng, part))
    return applied(f32, result) if roll < 0.5 else result


def truth(rng, names, depth, floats=True):
    if depth and rng.random() < 0.3:
        function = rng.choice([operator.and_, operator.or_, operator.or_, operator.eq])
        return applied(function, *(truth(rng, names, depth - 1, floats) for _ in range(2)))
    right = constant(rng.randint(0, 6)) if rng.random() < 0.6 else integer(rng, names, 1, floats)
    return applied(rng.choice(RELATIONS), integer(rng, names, depth, floats), right)


def brute(formula, values):
    """The formula's value, or None where it divides by zero."""
    try:
        return formula(values)
    except ZeroDivisionError:
        return None
