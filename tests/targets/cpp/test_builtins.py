"""Each built-in and operator means the same in C++ as in Python, whatever its arguments."""

import random
import re

import pytest

from opgen.runtime import Tensor
from opgen.testing.harness import Refused
from tests.targets.cpp.both_targets import needs_compiler, ops_of, python_functions
from tests.targets.cpp.compiled import compile_rules
from tests.targets.cpp.formula_bench import bench, forget, random_call

# `n` and `n2` are numbers of any kind, and `big` and `huge` are integers far outside int64.
_SHORTHAND = {
    "n": "w.value[0]",
    "n2": "w.value[-1]",
    "big": "(k * 2**64 + j)",
    "huge": "(k ** (A % 19) * j - B)",
}
_PAIRS = ["k j", "f g", "k f", "f k", "n n2", "big k", "big f", "huge big", "k huge", "f huge"]
_OPERATORS = ["+", "-", "*", "/", "//", "%", "<", "<=", "==", "!="]

FORMULAS = [
    *(pair.replace(" ", f" {op} ") for op in _OPERATORS for pair in _PAIRS),
    *(
        f"{function}({pair.replace(' ', ', ')})"
        for function in ("min", "max", "ceil_div", "trunc_div", "same")
        for pair in _PAIRS[:7]
    ),
    *(
        f"{function}({x})"
        for function in ("abs", "floor", "ceil", "round", "int", "float", "f32", "-")
        for x in ("k", "f", "n", "huge")
    ),
    *(f"cast({x}, to)" for x in ("k", "f", "n", "big", "huge", "flag")),
    *re.split(
        r"; |\n\s*",
        """k ** j; f ** g; k ** f; f ** k; n ** n2; big ** (j % 70); (k % 3 - 1) ** big; 2 ** -1
        isqrt(k); isqrt(huge); isqrt(big * big - 1); isqrt(n); clamp(k, j, A); clamp(n, f, k)
        cast(f, float16); cast(f, int64); cast(f, uint64); cast(k, float32); cast(n, w.dtype)
        cast(f, bfloat16); cast(big, bfloat16)
        itemsize(to); bit_width(w.dtype); to in float; w.dtype in (int64, to); w.dtype != to
        (mode, "b"); mode in ("a", "é"); (to, w.dtype); (x, w); (x, w)[k].shape; (x, w)[k].dtype
        1 + 2; 7 / 2; -7 // 2; -7 % 2; 2147483647 + 1; "a" == "a"; True and not False; -(-1)
        1 if flag else 2; 1 if flag else n; 1 if A > 1 else 1.0; "a" if flag else "bc"
        (1 if flag else 2) - 9223372036854775807 - 5; (flag and True) == (flag or False)
        to if A > 1 else w.dtype; mode if A > B else "a"; (x if A > 1 else w).rank; float("-inf")
        A > 1 and B // k > 1; A > 1 or ks[1] > 0; ks[0] if A > 1 else ks[2]; ks[2] + B // k
        (ks[1], B // k + ks[2], rest[0]); rest[1] * ks[1] if flag else B // k - ks[0]
        min(v.value); max(w.value); min(u.value, default=k); max(ks, default=f); max(m.value)
        sum(v.value); sum(w.value); sum(u.value); prod(v.value); prod(w.value); prod(u.value)
        len(v.value); range(k); range(k, j); range(k, j, A - B); range(big, big + j % 5)
        enumerate(ks); enumerate(ks, k); zip(ks, v.value); reversed(w.value); all(m.value)
        sorted(v.value); sorted(w.value); sorted(u.value); any(w.value); all(ks); any(m.value)
        fill(f, k); fill(rest, j % 3); ks * k; ks + v.value; (*rest, *w.value, 1); ks[k]; ks[big]
        (rest, ks, x.shape)[k]; v.value[k:j]; x.shape[k:j:B - A]; x.shape[:big:-1]; ks[::big]
        put(x.shape, k, j); put(x.shape, ks, v.value); put(x.shape, v.value, f)
        put((rest, ks), k, ()); ((x, w),); (a // b for a, b in zip((A, B), (k, 1, j)))
        insert(rest, k, j); insert(x.shape, ks, v.value); insert(rest, v.value, 1)
        remove(x.shape, k); remove(x.shape, v.value); index(x.shape, k); index((rest, ks), v.value)
        index(("a", "b"), mode); distinct(v.value); distinct(w.value); distinct((rest, ks, (1,)))
        same(range(32), (k,)); same((range(33), rest), (range(40), ks))
        distinct((*range(40), k)); k in v.value; n in u.value; rest in (ks, v.value); rest == ks
        numel(x); numel(ks); axis_index(k, j); axis_index(v.value, x.rank); broadcast(A, B, k)
        broadcast(x.shape, w.shape); broadcast(rest, ks, w.shape); broadcast(*rest)
        same(rest, v.value); same(v.value); same((rest, ks), (v.value, rest)); same(to, w.dtype)
        indices(w.shape); indices(ks); at(w, ks); at(v, (k,)); at(m, (j, k)); at(u, v.value)
        unknown(); unknown(min=k, max=j); unknown(max=A) + 1; w.value; m.value; u.value; v.value
        (a // b for a, b in zip(ks, v.value)); (d for d in x.shape if d > k)
        (a + b for a, b in (rest, ks)); (a * b for a in rest for b in ks if a > b)
        (i for i, d in enumerate(rest) if 6 // d > 1); sum(d for d in rest if d > 1)
        einsum("ij...,j->...i", (x.shape, v.shape)); einsum("ii...", (x.shape,))
        einsum("...a,b...", (x.shape, w.shape)); einsum("Ba, a -> aB", (x.shape, rest))
        einsum(mode, (rest,)); einsum("a->aa", (rest,)); einsum("a...->b", (rest,))
        einsum("a,b", (rest,)); einsum("......", (rest,)); einsum("...->", (rest,))""",
    ),
]


@pytest.fixture(scope="module")
def compiled():
    spelled = [re.sub(r"\w+", lambda word: _SHORTHAND.get(word[0], word[0]), f) for f in FORMULAS]
    ops, formulas = bench(spelled)
    with compile_rules(ops) as rules:
        yield rules, dict(zip(FORMULAS, formulas, strict=True))


@pytest.fixture(scope="module")
def limits():
    (op,) = ops_of("""
        op: Limits
        attrs: {rank: int, count: int, bits: {type: int, default: 0}}
        inputs: {x: {}}
        outputs:
          y:
            shape: fill(1, rank)
            value: fill(2**bits, count)
    """)
    with compile_rules([op]) as rules:
        yield rules, python_functions(op)[1]


@pytest.fixture(scope="module")
def calls():
    rng = random.Random(0)
    known = [random_call(rng, wild) for wild in (0, 0.15, 0.5) for _ in range(40)]
    return [*known, *(forget(rng, call) for call in known[:60])]


@needs_compiler
@pytest.mark.parametrize(
    ("attrs", "dtype", "expected"),
    [
        ({"rank": 1025, "count": 1}, None, "y would have 1025 dims"),
        ({"rank": 1024, "count": 2}, None, "the value of y has 2 elements, not 1"),
        ({"rank": 0, "count": 1, "bits": 63}, None, f"value=({2**63},)"),
        ({"rank": 0, "count": 1, "bits": 64}, None, "value=None"),
        ({"rank": 0, "count": 1, "bits": 63}, "int64", f"value=({-(2**63)},)"),
        ({"rank": 0, "count": 1, "bits": 1023}, "float32", "value=None"),
        ({"rank": 0, "count": 1, "bits": 1024}, "float64", "value=None"),
    ],
)
def test_an_output_at_its_limits(limits, attrs, dtype, expected):
    rules, function = limits
    call = [Tensor((), dtype)], attrs
    assert rules.difference("custom.Limits", function, *call) is None
    try:
        assert expected in str(rules.infer("custom.Limits", *call))
    except Refused as error:
        assert expected in str(error)


@needs_compiler
@pytest.mark.parametrize("text", FORMULAS)
@pytest.mark.slow
def test_cpp_equals_python(compiled, calls, text):
    rules, formulas = compiled
    for call in calls:
        formulas[text].assert_same_in_cpp(rules, call)
