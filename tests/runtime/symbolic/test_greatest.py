"""The proofs behind budgets hold at every point that is tried."""

import itertools
import math
import random

import pytest

from opgen.runtime import symbolic
from opgen.runtime.symbolic import Point, symbol
from opgen.runtime.symbolic.facts import NO_FACTS
from opgen.runtime.symbolic.solving.monotony import trend
from tests.runtime.symbolic.formulas import SEEDS

A, B = symbol("a"), symbol("b")
LEAVES = [next(iter(symbolic.leaves(name))) for name in (A, B)]


def size(rng):
    def side(x):
        k = rng.choice([2, 3, 4])
        return rng.choice(
            [
                lambda: x,
                lambda: (x + rng.randrange(k)) // k,
                lambda: x // k - (x + k) // (2 * k),
                lambda: symbolic.maximum(x - k, 0),
                lambda: symbolic.minimum(x, 3 * k),
                lambda: symbolic.minimum(A, B),
                lambda: x % k,
                lambda: (A + 5) // B,
                lambda: symbolic.select(k < A, B, 2),
                lambda: math.floor(symbolic.round_f32(x)),
            ]
        )()

    return math.prod(side(rng.choice((A, B))) for _ in range(rng.randint(1, 2)))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_sum_is_dropped_only_if_another_reaches_it(seed):
    rng, dropped = random.Random(seed), 0
    for _ in range(15):
        sizes = [1, A, B, A * B, *(size(rng) for _ in range(4))]
        sums = [[(x, rng.randint(1, 4)) for x in rng.sample(sizes, 2)] for _ in range(10)]
        conditions = rng.sample([A >= 3, A % 4 == 0, B % 3 == 2, B <= 9], 2)
        kept = symbolic.undominated(sums, [(condition, "") for condition in conditions])
        dropped += len(sums) - len(kept)
        for values in itertools.product([*range(1, 13), 2**25 + 4, 2**26 + 1], repeat=2):
            point = Point(dict(zip(LEAVES, values, strict=True)))
            if all(map(point.holds, conditions)):
                totals = [sum(point.number(x) * times for x, times in parts) for parts in sums]
                assert max(totals[at] for at in kept) == max(totals), (sums, values)
    assert dropped > 30


@pytest.mark.parametrize("seed", SEEDS)
def test_a_trend_holds_at_each_step(seed):
    rng, found = random.Random(seed), 0
    for _ in range(60):
        formula = size(rng) + rng.choice([1, 2, -1]) * size(rng)
        if (way := trend(formula, LEAVES[0], NO_FACTS)) is not None:
            found += 1
            for b in (1, 2, 7):
                line = [symbolic.substitute(formula, {"a": a, "b": b}) for a in range(1, 14)]
                assert line == sorted(line, reverse=way < 0) and (way or len(set(line)) == 1)
    assert found > 20
