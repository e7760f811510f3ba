"""The encoding of each built-in means what generated Python does."""

import random
from collections import Counter

import pytest

from opgen.catalog.library import read_library
from opgen.ir import builtins
from opgen.ir.formula import Call
from tests.prover.fixtures import op_of

# isort: split
from opgen.prover import atoms, terms
from opgen.prover.content import parts_of
from opgen.prover.encodings import ENCODINGS, NOT_ENCODED
from opgen.prover.proof import programs_of
from opgen.prover.rewriting import evaluate
from opgen.prover.smt import Writer, name_of
from opgen.prover.terms import Unencodable
from opgen.prover.values import Float, Tensor
from tests.prover.agreement import Agreement

ARGUMENTS = """
attrs:
  a: int
  b: int
  f: float
  g: float
  n: number
  s: ints
  t: ints
  d: dtype
  mode: {type: str, choices: [p, q, r]}
inputs:
  x: {}
"""
# Each gives the elements of an output, so that its value counts as well as its failures.
INTEGERS = [
    "(a // b, a % b, ceil_div(a, b), trunc_div(a, b), -a * b, abs(a))",
    "(floor(f), ceil(f), round(f), int(f), ceil_div(f, g), trunc_div(f, g), int(a < f))",
    "(isqrt(a), bit_length(b), min(a, b), max(a, b), clamp(a, b, 3))",
    "(a & b, a | b, a & 45, a & -4)",
    "(1 << a, b >> a)",
    "(2**a, b**2)",
    "(min(s), max(s, default=b), sum(s), prod(s), len(t))",
    "(int(all(s)), int(any(s)), int(distinct(s)), int(a in s), int(s == t))",
    "(cast(a, int8), cast(b, uint4), itemsize(d), bit_width(d))",
    "(s[a], index(s, b), s[n])",
    "s[a:b]",
    "s[::a]",
    "(*reversed(s), *sorted(t))",
    "(*accumulate(s), *unique(t))",
    "(*fill(b, a), *range(b))",
    "range(a, 3, b)",
    "s * a",
    "(i * u + v for i, (u, v) in enumerate(zip(s, t)) if u != 1)",
    "(u for row in (s, t) for u in row)",
    "(u - v for u, v in (s,))",
    "put(s, t, a)",
    "insert(s, t, t)",
    "remove(s, t)",
    '(lookup(mode, ("p", a), ("q", b)), axis_index(a, b))',
    "broadcast(s, t)",
    "(*broadcast(s, t, (a,)), broadcast(a, b, 1))",
    "(*same(s, t), same(a, b, 1))",
    'einsum("a...b,bb->...a", (x.shape, s))',
    "(u + 1 for row in indices(s[:2]) for u in row)",
    "(int(at(x, s)), int(sum(x.value)))",
    "(int(is_number(x)), bit_width(promote(x, n, d)), bit_width(promote(x, a, n)))",
]
FLOATS = ["(f + g, f - a, f * g, a / b, f / g, f // g, f % g, f32(f / 3), float(a))", "(f**g,)"]
BODIES = [
    *(f"{ARGUMENTS}outputs:\n  y:\n    type: ints\n    value: >-\n      {it}" for it in INTEGERS),
    *(f"{ARGUMENTS}outputs:\n  y: {{type: floats, value: '{it}'}}" for it in FLOATS),
    """
attrs:
  order: {type: layout, choices: [BSN, BNS]}
  layout: layout
  k: {type: ints, len: 2, min: 1, max: 4}
inputs:
  q: {shape: "(B, N, S)", layout: order}
  x: {shape: "(B, C, *rest)", layout: layout}
cases:
  - {when: B > 1, outputs: {y: {shape: "(C, S - k[0], *rest)", layout: layout}}}
  - {outputs: {y: "(unknown(min=1, max=N + 1),)"}}
outputs: {y: {}}
""",
    """
dtypes: {T: [int8, float32]}
inputs:
  i: {dtype: int32, values: {min: -1}}
  f: {dtype: float32, optional: true}
  m: {dtype: bool}
  u: {dtype: T}
  v: {dtype: T, optional: true}
outputs:
  y: {type: ints, value: "(sum(i.value), int(sum(f.value)) if given(f) else 0, sum(m.value))"}
  z: {shape: (), dtype: T}
""",
    """
attrs: {more: bool}
inputs:
  xs: {list: true, optional_items: true, shape: "(_, D)"}
outputs:
  ys: {list: true, shapes: "(x.shape for x in xs if given(x))", dtype: int8}
  z: {shape: (len(xs)), dtype: int8, when: more}
""",
    # A promise takes the outputs as tensors. These hold of some calls only.
    """
inputs:
  xs: {list: true}
outputs:
  y: {shape: onnx.Sum(*xs).shape, dtype: int8}
  ys: {list: true, shapes: "(x.shape for x in xs)", dtype: int8}
  zs: {shapes: "(x.shape[1:] for x in xs)", dtype: int8}
ensure: [y.rank < 2, len(ys) < 2, "sum(z.rank + 1 for z in zs) < 3"]
""",
]


@pytest.fixture(scope="module")
def ops():
    return [op_of(body) for body in BODIES]


def uses(op):
    parts = parts_of([it for program in programs_of(op.rules[0]) for it in program.formulas()])
    return {part.builtin for part in parts if isinstance(part, Call)}


def agree(op, count, seed=0):
    return Agreement(op, op.rules[0], rank=2, seed=seed, with_promises=True).run(count)


def test_each_builtin_is_encoded_or_listed_as_not():
    rows = {row for row in builtins.TABLE if row.function}
    assert ENCODINGS.keys() | NOT_ENCODED.keys() == rows
    assert not ENCODINGS.keys() & NOT_ENCODED.keys()


def test_the_formulas_here_use_every_encoding(ops):
    assert ENCODINGS.keys() <= set().union(*map(uses, ops))


def test_the_encodings_agree_with_python(ops):
    for op in ops[::4]:
        assert agree(op, 25)["valid"]


def spoilt(m, value):
    """Another value of the same form."""

    def of(own):
        if type(own) is tuple:
            return (spoilt(m, own[0]), *own) if own else own
        if type(own) is Tensor:
            return Tensor(spoilt(m, own.shape), own.dtype, own.elements)
        if type(own) is Float:
            return Float(own.exact + 1)
        own = getattr(own, "size", own)
        return terms.not_(own) if terms.is_truth(own) else own - 1

    return m.each(of, value, absorb=False)


def notices(ops, row, monkeypatch):
    right = ENCODINGS[row]
    monkeypatch.setitem(ENCODINGS, row, lambda m, *args: spoilt(m, right(m, *args)))
    with pytest.raises(AssertionError):
        for op in ops:
            if row in uses(op):
                agree(op, 1000)


def test_a_wrong_encoding_is_noticed(ops, monkeypatch):
    notices(ops, builtins.CEIL_DIV, monkeypatch)


@pytest.mark.slow
@pytest.mark.parametrize("row", sorted(ENCODINGS, key=repr), ids=repr)
def test_each_wrong_encoding_is_noticed(ops, row, monkeypatch):
    notices(ops, row, monkeypatch)


@pytest.mark.slow
def test_the_encodings_agree_on_ten_thousand_calls(ops):
    counts = sum((agree(op, 300, seed=1) for op in ops), Counter())
    assert counts.total() >= 10_000 and min(counts["valid"], counts["refused"]) >= 1000


@pytest.mark.slow
def test_shipped_rules_agree_with_their_encodings():
    known = [it for shelf in read_library(None).values() for it in shelf.definitions.values()]
    counts = Counter()
    for definition in random.Random(0).sample(known, 60):
        try:
            counts += Agreement(definition.op, definition.op.rules[-1]).run(60)
        except Unencodable:
            continue
    assert min(counts["valid"], counts["refused"]) >= 500


@pytest.mark.slow
@pytest.mark.parametrize("is_linear", [True, False])
def test_z3_is_told_nothing_false(ops, is_linear):
    """Were a lemma or a definition wrong, z3 would deny the values that the terms have."""
    import z3

    for op in ops:
        own = Agreement(op, op.rules[0], rank=2)
        numbers = [it for it in own.used if it.op in atoms.KINDS or it.op == "var"]
        tests = [it for it in own.used if it.sort == "bool"]
        for _ in range(3):
            model = {it: own.draw(it) for it in own.space.preferences}
            try:
                values = evaluate(own.used, model)
            except OverflowError:
                continue
            at = dict(zip(own.used, values, strict=True))
            assert all(it.low <= at[it] <= it.high for it in own.used if it.sort != "bool")
            pins = [terms.equal(it, at[it]) for it in numbers]
            formula = terms.all_of([*pins, *(it if at[it] else terms.not_(it) for it in tests)])
            assert formula is not False
            solver = z3.SimpleSolver()
            solver.from_string(Writer().script(formula, is_linear)[0])
            assert solver.check() == z3.sat, {name_of(it): at[it] for it in numbers}
