"""`solve` finds the same values as trying them all, on random conditions and chains."""

import itertools
import random

import pytest

from opgen.query.solve import solve
from opgen.runtime import symbolic
from opgen.runtime.symbolic import Ledger, symbol
from opgen.runtime.symbolic.display.integer_set import IntegerSet
from opgen.runtime.tensor_type import Tensor
from opgen.runtime.unknown import Unknown
from tests.runtime.symbolic import formulas
from tests.runtime.symbolic.formulas import SEEDS, brute


def tensor_of(names, conditions, size=None):
    """A tensor with a dim for each name and for `size`. None if it is plainly invalid."""
    values = {name: symbol(name) for name in names}
    with Ledger("test") as ledger:
        for condition in conditions:
            truth = brute(condition, values)
            if truth is None or isinstance(truth, Unknown) or not symbolic.require(truth):
                return None
        extra = 1 if size is None else brute(size, values)
        if extra is None or isinstance(extra, Unknown) or not symbolic.assume_dim(extra):
            return None
    tensor = Tensor((*values.values(), extra))
    tensor.ledger_state = ledger.conditions
    return tensor


def holds(conditions, point):
    return all(brute(condition, point) for condition in conditions)


@pytest.mark.parametrize("seed", SEEDS)
def test_one_name(seed):
    rng = random.Random(seed)
    solved = asked = 0
    for _ in range(120):
        conditions = [formulas.truth(rng, "n", 3, False) for _ in range(rng.randint(1, 2))]
        tensor = tensor_of("n", conditions)
        if tensor is None:
            continue
        asked += 1
        values = solve(tensor)["n"]
        if isinstance(values, IntegerSet):
            solved += 1
            expected = [n for n in range(1, 200) if holds(conditions, {"n": n})]
            assert list(itertools.takewhile(lambda n: n < 200, values)) == expected, values
            for n in (rng.randrange(10**k) + 1 for k in range(3, 18)):
                assert (n in values) == holds(conditions, {"n": n}), (tensor.conditions, n)
            assert str(values)
    assert solved >= 0.95 * asked > 40


def layer(rng):
    kernel, stride, pad = rng.randint(1, 5), rng.randint(1, 3), rng.randint(0, 4)
    return rng.choice(
        [
            lambda x: (x + pad - kernel) // stride + 1,
            lambda x: -(-(x + pad - kernel) // stride) + 1,
            lambda x: (x - 1) * stride + kernel,
            lambda x: formulas.maximum(formulas.minimum(x, 40 * kernel) - pad, 0),
            lambda x: x + -x % kernel,
        ]
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_chains_of_layers(seed):
    rng = random.Random(seed)
    for _ in range(40):
        layers = [layer(rng) for _ in range(rng.randint(1, 7))]

        def size(values, layers=layers):
            x = values["n"]
            for function in layers:
                x = function(x)
            return x

        wanted = size({"n": rng.randint(1, 300)})
        if wanted >= 0:
            values = solve(tensor_of("n", [], size), (None, wanted))["n"]
            expected = [n for n in range(1, 1000) if size({"n": n}) == wanted]
            assert list(itertools.takewhile(lambda n: n < 1000, values)) == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_bounded_coupled_names(seed):
    rng = random.Random(seed)
    for _ in range(25):
        names = rng.choice(["ab", "ab", "abc"])
        top = 22 if len(names) == 2 else 6
        conditions = [lambda values, name=name, top=top: values[name] <= top for name in names]
        conditions += [formulas.truth(rng, names, 2, False) for _ in range(rng.randint(1, 2))]
        tensor = tensor_of(names, conditions)
        if tensor is None:
            continue
        grid = itertools.product(range(1, top + 1), repeat=len(names))
        everything = (dict(zip(names, point, strict=True)) for point in grid)
        expected = [point for point in everything if holds(conditions, point)]
        solution = solve(tensor)
        assert solution.status == ["none", "one", "many"][min(len(expected), 2)]
        for name in names:
            assert solution[name] == {point[name] for point in expected}, tensor.conditions
        assert list(itertools.islice(solution.bindings(), 30)) == expected[:30]
        if not solution.relations:
            assert len(list(itertools.product(*solution.values()))) == len(expected)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_name_coupled_to_an_unbounded_one(seed):
    rng = random.Random(seed)
    solved = asked = 0
    for _ in range(25):
        conditions = [formulas.truth(rng, "ab", 2, False) for _ in range(rng.randint(1, 2))]
        tensor = tensor_of("ab", conditions)
        if tensor is None:
            continue
        asked += 1
        values = solve(tensor)["a"]
        if isinstance(values, IntegerSet):
            solved += 1
            for a in range(1, 7):
                exists = any(holds(conditions, {"a": a, "b": b}) for b in range(1, 1500))
                assert (a in values) == exists, (tensor.conditions, a)
    assert solved >= 0.7 * asked > 5


def read(text):
    """The integers below 400 that a set's description stands for. None if it leaves some out."""
    text, _, remark = text.partition(" (")
    if remark and not remark.startswith("repeating"):
        return None
    values, parts = [], text.split(", ")
    for part, following in zip(parts, [*parts[1:], 400], strict=True):
        if part == "..." and remark and following == 400:
            period = int(remark.split()[-1][:-1])
            for value in range(values[-1] + 1, 400):
                values += [value] * (value - period in values)
        elif part == "...":
            step = values[-1] - values[-2]
            values += range(values[-1] + step, min(int(following), 400), step)
        else:
            low, _, high = part.partition("..")
            values += range(int(low), min(int(high or low) + 1, 10**5))
    return [value for value in values if value < 400]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_sets_description_means_the_set(seed):
    rng = random.Random(seed)
    complete = 0
    for _ in range(150):
        tensor = tensor_of("n", [formulas.truth(rng, "n", 2, False) for _ in range(2)])
        values = tensor and solve(tensor)["n"]
        if (
            isinstance(values, IntegerSet)
            and values
            and (described := read(str(values))) is not None
        ):
            assert described == [n for n in range(400) if n in values], values
            complete += 1
    assert complete > 30
