"""Which sizes one trace serves, where a formula alone cannot give the outputs."""

import itertools

import pytest

import opgen
from opgen import ShapeError
from tests.frameworks import needs

pytestmark = needs("torch")
SIZES = range(2, 13)


@pytest.fixture(autouse=True)
def _imports():
    global torch, Trace
    import torch

    from tests.adapters.torch.tracing import Trace


@pytest.fixture
def spec(tmp_path):
    def load(outputs, more=""):
        text = f"op: It\ninputs:\n  x: (M, N)\n{more}outputs:\n  y: {outputs}\n"
        (tmp_path / "it.yaml").write_text(text)
        return opgen.load(tmp_path).custom.It

    return load


def shapes(result, dim=int):
    tensors = result if isinstance(result, list) else [result] * (result is not None)
    return [(tuple(map(dim, x.shape)), str(x.dtype).removeprefix("torch.")) for x in tensors]


@pytest.mark.parametrize(
    ("output", "served"),
    [
        ("(M, N) if M > N else (0,)", lambda m, n: m > n),
        ("{shape: (M), dtype: int64 if M > N else float32}", lambda m, n: m > n),
        ("{shape: (M), when: M > N}", lambda m, n: m > n),
        ("(d for d in (M, N) if d > 5)", lambda m, n: m > 5 >= n),
        ("unique((M, N))", lambda m, n: m != n),
        ("fill(N, M // 4)", lambda m, n: m // 4 == 2),
        ("(N,) * (M // 4)", lambda m, n: m // 4 == 2),
        ("(M, N, 3)[M % 2 :]", lambda m, n: m % 2),
        ("insert((M, N), M % 2, 7)", lambda m, n: m % 2),
        ("remove((M, N), M % 2)", lambda m, n: m % 2),
        ("{list: true, shapes: '((M - i,) for i in range(0, M, N))'}", lambda m, n: -m // n == -3),
        ("fill(N, M)", lambda m, n: m == 9),
        ("(M, 2**N, 1 << N, 4096 >> M)", lambda m, n: True),
        ("(isqrt(M * N), 2 ** bit_length(M - 1))", lambda m, n: True),
        ("(2 ** (N - 3) if N > 5 else N, M)", lambda m, n: True),
        # No formula follows these, so the trace serves the sizes nearby that give the same.
        ("(M & N, 3)", lambda m, n: n == 4),
        ("(floor((M + N) ** 0.5),)", lambda m, n: 5 <= m <= 11 and n == 4),
        ("(N, floor(M**0.4))", lambda m, n: m >= 6),
    ],
)
def test_a_trace_serves_these_sizes_and_is_right_for_each(spec, define, output, served):
    op = spec(output)
    with Trace() as trace:
        y = define(op)(torch.empty(trace.backed(9), trace.backed(4)))
    for sizes in itertools.product(SIZES, SIZES):
        values = dict(zip(trace.values, sizes, strict=True))
        assert trace.admits(values) == bool(served(*sizes)), sizes
        if served(*sizes):
            expected = op(opgen.Tensor(sizes, "float32"))
            expected = expected[0] if isinstance(expected, tuple) else expected
            assert shapes(y, lambda n, at=values: trace.at(n, at)) == shapes(expected), sizes


def test_a_formula_that_changes_no_output_is_not_guarded(spec, define):
    op = spec("{shape: (2), dtype: int64, value: '(M, N)[M % 2 :] + (1,) * (M % 2)'}")
    with Trace() as trace:
        define(op)(torch.empty(trace.backed(9), trace.backed(4)))
    assert not trace.shape_env.guards


def test_the_length_of_a_shape_tensor_is_free_where_the_outputs_stay_the_same(ops, define):
    with Trace() as trace:
        y = define(ops.onnx.Expand)(torch.empty(3, 4, 5, 6), torch.empty(trace.backed(3)).long())
    assert y.shape == (3, 4, 5, 6)
    assert [n for n in SIZES if trace.admits(dict.fromkeys(trace.values, n))] == [2, 3, 4]


@pytest.mark.parametrize("output", ["(M, N) if M > N else (M,)", "{shape: '(M, N)', when: M > N}"])
def test_a_check_by_the_caller_settles_unbacked_sizes(spec, define, output):
    op = define(spec(output))
    with Trace() as trace:
        x = torch.empty(trace.unbacked(9), trace.unbacked(4))
        with pytest.raises(ShapeError, match=r"use torch._check to settle u\d [<>]=? u\d"):
            op(x)
        torch._check(x.shape[0] > x.shape[1])
        assert [trace.at(n) for n in op(x).shape] == [9, 4]


@pytest.mark.parametrize("checks", ["M < 3, M + M > 2", "len(range(M)) == 2"])
def test_an_unbacked_size_for_which_the_rule_takes_one_value(spec, define, checks):
    op = define(spec("fill(N, M)", f"require: [{checks}]\n"))
    with Trace() as trace:
        y = op(torch.empty(trace.unbacked(2), trace.unbacked(4)))
    assert [trace.at(n) for n in y.shape] == [4, 4]


def test_the_least_of_many_valid_sizes_is_not_taken_for_the_only_one(spec, define):
    op = define(spec("fill(N, M // 64)", "require: [M >= 1, M % 64 == 0]\n"))
    with Trace() as trace, pytest.raises(ShapeError, match="the rank of y depends on data"):
        op(torch.empty(trace.unbacked(128), 4))


@pytest.mark.parametrize("kind", ["backed", "unbacked"])
def test_a_check_that_needs_a_small_size_as_a_number(spec, define, kind):
    op = define(spec("(M, N)", "require:\n  - M <= 5\n  - sum(range(M)) == N\n"))
    with Trace() as trace:
        op(torch.empty([*map(getattr(trace, kind), (4, 6))]))
    pairs = itertools.product(SIZES, SIZES)
    admitted = [it for it in pairs if trace.admits(dict(zip(trace.values, it, strict=True)))]
    assert admitted == [(3, 3), (4, 6), (5, 10)]


def test_a_size_keeps_its_name_once_a_guard_has_made_it_a_formula(spec, define):
    checks = "require:\n  - M <= 5\n  - N == 2 * M\n  - sum(range(M)) != 3\n"
    op = define(spec("(M, N)", checks))
    with Trace() as trace:
        op(torch.empty(trace.backed(4), trace.backed(8)))
    m, n = trace.values
    assert [size for size in SIZES if trace.admits({m: size, n: 2 * size})] == [2, 4, 5]


def test_an_unbacked_size_that_a_check_has_made_a_backed_one(ops, define):
    with Trace() as trace:
        length, found = trace.backed(20), trace.unbacked(20)
        torch._check(found == length)
        assert trace.at(define(ops.demo.Fit)(torch.empty(2, found)).shape[1]) == 10


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        ("k != 4", [1, 2, 3, 5]),
        ("k & (k - 1) == 0", [1, 2]),
        ("len(x.shape[k:]) == 0", [2, 3, 4, 5]),
    ],
)
def test_the_checks_on_a_symbolic_attribute_are_guarded(spec, define, check, expected):
    op = define(spec("(M, N)", f"attrs:\n  k: {{type: int, min: 1}}\nrequire:\n  - {check}\n"))
    with Trace() as trace:
        op(torch.empty(3, 4), trace.backed(2, False))
    assert [n for n in range(-2, 6) if trace.admits(dict.fromkeys(trace.values, n))] == expected


def test_a_case_that_depends_on_data_keeps_its_one_size_and_its_bounds(ops, define):
    sift = define(ops.demo.Sift)
    with Trace() as trace:
        count = trace.unbacked(9)
        rows, places = sift(torch.empty(count, 3))
    kept, symbol = rows.shape[0].node.expr, count.node.expr
    assert places.shape[0].node.expr == kept
    for size, expected in (3, [3]), (6, [2, 3, 4, 5, 6]):
        assert [n for n in range(9) if trace.admits({symbol: size, kept: n})] == expected
    with Trace() as trace:
        count = trace.backed(3)
        assert sift(torch.empty(count, 3))[0].shape[0].node.expr == count.node.expr
    assert [n for n in SIZES if trace.admits({count.node.expr: n})] == [2, 3, 4]
