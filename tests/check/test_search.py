import pytest

from opgen.check.search import search_faults
from tests.compiler.compiling import compiled, marked

SPEC = """
    attrs:
      kernel: {type: int, min: 1}
      stride: {type: int, min: 1, default: 1}
      axis: {type: int, min: 0, max: len(rest) - 1, default: 0}
    inputs:
      x: (L, *rest)
    require:
      - L >= kernel
    cases:
      - when: kernel == 3
        let: {steps: L - 3}
      - let: {steps: (L - kernel) // stride}
    outputs:
      y: (steps + 1, rest[axis])
    ensure:
      - y.shape[0] <= L
"""


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("OPGEN_CACHE_DIR", str(tmp_path))


def test_a_guarded_spec_is_clean():
    assert search_faults(compiled(SPEC)) == []


@pytest.mark.parametrize(
    ("old", "new", "formula", "what", "shape", "attrs"),
    [
        (
            "min: 1, default",
            "min: 0, default",
            "(L - kernel) // stride",
            "divides by zero",
            [1, 1],
            "kernel: 1, stride: 0",
        ),
        (
            "len(rest) - 1",
            "len(rest)",
            "rest[axis]",
            "indexes out of range",
            [1],
            "kernel: 1",
        ),
        (
            "steps: L - 3",
            "steps: L - 5",
            "(steps + 1, rest[axis])",
            "negative dim",
            [3, 1],
            "kernel: 3",
        ),
        (
            "L >= kernel",
            "L >= kernel + 0 % (L - 2)",
            "0 % (L - 2)",
            "divides by zero",
            [2, 1],
            "kernel: 1",
        ),
        ("<= L", "< L", "y.shape[0] < L", "does not hold", [1, 1], "kernel: 1"),
    ],
)
def test_a_slip_is_found_at_its_formula_with_the_smallest_call(
    old, new, formula, what, shape, attrs
):
    # The memory of the clean spec must not hide the changed one.
    assert search_faults(compiled(SPEC)) == []
    (found,) = search_faults(compiled(SPEC.replace(old, new)))
    assert marked(found) == formula and what in found.message
    assert f"shape: {shape}" in found.help and found.help.endswith(f"attrs: {{{attrs}}}}}")


@pytest.mark.parametrize(
    ("rest", "formula"),
    [
        ("outputs: {y: {shape: (N // 2), dtype: int8 if L % k else int16}}", "L % k"),
        (
            "cases: [{when: N % 2 == 1}, {when: L % k == 0}, {}]\noutputs: {y: (N)}",
            "L % k",
        ),
        ("outputs: {y: '(N // (L + 1), halve(L, k))'}", "a // b"),
        ("outputs: {y: (N), z: '(d - 9 for d in x.shape)'}", "d - 9 for d in x.shape"),
        ("let: {rows: 'x.shape[k] // (N + 1)'}\noutputs: {y: (rows)}", "x.shape[k]"),
        (
            "cases: [{when: k == 0, outputs: {y: (N)}}, {outputs: {y: (N - k)}}]",
            "(N - k)",
        ),
    ],
)
def test_the_very_formula_that_fails_is_blamed(rest, formula):
    spec = f"attrs: {{k: {{type: int, min: 0}}}}\ninputs: {{x: '(N, L)'}}\n{rest}"
    found = search_faults(compiled(spec, "functions: {'halve(a, b)': a // b}"))
    assert list(map(marked, found)) == [formula]


def test_an_op_that_accepts_nothing_gets_a_warning():
    (found,) = search_faults(
        compiled("inputs: {x: '(N,)'}\nrequire: [N > 3, N < 2]\noutputs: {y: '(N,)'}")
    )
    assert "no call was found" in found.message and "requires N" in found.message
