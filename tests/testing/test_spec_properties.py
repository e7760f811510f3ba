import re
import sys

import pytest

from opgen.testing import properties
from opgen.testing.kernel import ask_kernel
from tests.targets.tests.loaded import loaded, nearly_valid, valid, with_kernel

POOL = """
    attrs:
      kernel: {type: int, min: 1}
      stride: {type: int, min: 1, default: 1}
    inputs:
      x: {shape: "(N, L)", dtype: [float32, int32]}
    require:
      - L >= kernel
    outputs:
      y: (N, (L - kernel) // stride + 1)
    reference: kernels:f
"""
KERNEL = """
    def f(x, *, kernel, stride):
        if x.ndim != 2 or min(kernel, stride) < 1:
            raise ValueError("not a pooling")
        return np.lib.stride_tricks.sliding_window_view(x, kernel, axis=1)[:, ::stride].max(axis=2)
"""


def complaint(op):
    """What the tests with a kernel say; None if they pass."""
    try:
        properties.assert_holds_at_boundaries(op)
    except pytest.fail.Exception as error:
        return str(error)
    return None


def deviating(text, deviations):
    return text.replace("kernels:f", f"{{kernel: 'kernels:f', {deviations}}}")


def test_a_right_spec_passes(tmp_path):
    assert complaint(with_kernel(tmp_path, POOL, KERNEL)) is None


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (
            "(L - kernel) // stride",
            "ceil_div(L - kernel, stride)",
            "is (1, 2) by the spec, but (1, 1)",
        ),
        ("y: (N,", "y: (L,", "the shape of y"),
        ("L >= kernel", "L > kernel", "op.yaml:7: test.Op: the spec refuses this call"),
        ("L >= kernel", "L >= kernel - 1", "the spec accepts this call, but kernels:f refuses"),
        ("min: 1}", "min: 2}", "kernel must be at least 2"),
        ("y: (N, (L - kernel) // stride + 1)", 'y: {shape: "(N, unknown(min=2))"}', "within"),
        ("(N, (L - kernel) // stride + 1)", '{shape: "(N, unknown())", dtype: int32}', "the dtype"),
    ],
)
def test_a_wrong_spec_fails(tmp_path, old, new, expected):
    assert expected in complaint(with_kernel(tmp_path, POOL.replace(old, new), KERNEL))


def test_the_call_shown_is_the_smallest(tmp_path):
    op = with_kernel(tmp_path, POOL.replace("L >= kernel", "L > kernel"), KERNEL)
    assert complaint(op).endswith(
        "- {inputs: {x: {shape: [1, 1], dtype: float32}}, attrs: {kernel: 1}, "
        "outputs: {y: {shape: [1, 1], dtype: float32}}}"
    )


def test_each_kind_of_disagreement_is_reported_once_with_its_smallest_call(tmp_path):
    spec = POOL.replace("L >= kernel", "L > kernel").replace("min: 1, d", "min: 1, max: 3, d")
    spec = spec.replace("(N, (L - kernel) // stride + 1)", "{shape: '(N, L)', dtype: int32}")
    title, *kinds = complaint(with_kernel(tmp_path, spec, KERNEL)).split("\n\n")
    assert title.startswith("4 kinds of disagreement")
    for what, call in {
        "the shape of y": "[1, 2], dtype: float32}}, attrs: {kernel: 1, stride: 2}",
        "the dtype of y": "[1, 2], dtype: float32}}, attrs: {kernel: 1}",
        "L > kernel": "[1, 1], dtype: float32}}, attrs: {kernel: 1}",
        "at most 3": "[1, 1], dtype: float32}}, attrs: {kernel: 1, stride: 4}",
    }.items():
        (text,) = (text for text in kinds if what in text)
        assert call in text or "[1, 3], dtype: float32}}, attrs: {kernel: 2}" in text


def test_a_wrong_value_fails(tmp_path):
    spec = """
        inputs: {x: {shape: "(N,)", dtype: int64}}
        outputs: {y: {shape: "(N,)", value: reversed(x.value)}}
        reference: kernels:f
    """
    assert "the value of y" in complaint(with_kernel(tmp_path, spec, "def f(x): return x"))


@pytest.mark.parametrize(
    ("deviations", "passes"),
    [
        ("wrong: [{when: N == 2, reason: r}]", True),
        ("wrong: [{error: not two, reason: r}]", True),
        ("wrong: [{when: N == 3, reason: r}]", False),
        ("wrong: [{when: N == 2, error: other, reason: r}]", False),
        ("lenient: [r]", False),
    ],
)
def test_a_wrong_kernel_is_excused_only_where_the_spec_says(tmp_path, deviations, passes):
    kernel = KERNEL.replace(
        "        if x.ndim", "        assert len(x) != 2, 'not two'\n        if x.ndim"
    )
    assert (complaint(with_kernel(tmp_path, deviating(POOL, deviations), kernel)) is None) == passes


@pytest.mark.parametrize(
    ("deviation", "passes"),
    [
        ("rule: L > kernel", True),
        ("when: L == kernel", True),
        ("rule: stride", False),
        ("when: L == 1", False),
    ],
)
def test_a_lenient_kernel_is_excused_only_where_the_spec_says(tmp_path, deviation, passes):
    spec = deviating(
        POOL.replace("L >= kernel", "L > kernel"), f"lenient: [{{{deviation}, reason: r}}]"
    )
    assert (complaint(with_kernel(tmp_path, spec, KERNEL)) is None) == passes


@pytest.mark.parametrize(
    ("when", "passes"),
    [
        ("numel(b) == 1", True),
        ("b.shape in ((), (1,))", True),
        ("N >= 0 and b.rank <= 1 and numel(b) == 1", True),
        ("numel(a) == 1", False),
        ("b.shape == (1,)", False),
    ],
)
def test_an_excuse_sees_the_tensors_that_a_pattern_refuses(tmp_path, when, passes):
    spec = """
        inputs: {a: {shape: (N), dtype: int8}, b: {shape: (N), dtype: int8}}
        outputs: {y: (N)}
        reference: kernels:f
    """
    kernel = """
        def f(a, b):
            assert a.ndim == 1 and b.shape in (a.shape, (), (1,))
            return a + b
    """
    spec = deviating(spec, f"lenient: [{{when: '{when}', reason: r}}]")
    assert (complaint(with_kernel(tmp_path, spec, kernel)) is None) == passes


ROWS = 'outputs: {rows: {variadic: true, shapes: "fill((L,), N)"}}'
PAIR = "outputs: {y: (L), z: {shape: (L), optional: true}}"
NO_PAIR = f"{PAIR}\nrequire: [output_count == 1 or N > 1]"


@pytest.mark.parametrize(
    ("outputs", "parameters", "result", "passes"),
    [
        (ROWS, "x", "tuple(x)", True),
        (ROWS, "x, op_info", "tuple(x)", True),
        (ROWS, "x, op_info", "[x.sum(0, x.dtype)] * (len(x) and op_info.output_count)", False),
        (NO_PAIR, "x", "(x.sum(0, x.dtype),) * 2", True),
        (NO_PAIR, "x, op_info", "(x.sum(0, x.dtype),) * op_info.output_count", False),
    ],
)
def test_a_wrong_count_is_held_only_against_a_kernel_that_obeys_it(
    tmp_path, outputs, parameters, result, passes
):
    spec = f"inputs: {{x: {{shape: '(N, L)', dtype: int8}}}}\n{outputs}\nreference: kernels:f"
    kernel = f"def f({parameters}):\n    assert x.ndim == 2\n    return {result}"
    found = complaint(with_kernel(tmp_path, spec, kernel))
    assert found is None if passes else "accepts it" in found


def test_a_kernel_that_never_has_an_opinion_fails(tmp_path):
    op = with_kernel(tmp_path, POOL, "def f(x, **_): raise NotImplementedError('later')")
    assert re.search("ran none of the valid calls. Its last error was: .*later", complaint(op))


@pytest.mark.parametrize("fault", ["os._exit(9)", "while True: pass", "bytearray(1 << 40)"])
def test_a_kernel_that_crashes_hangs_or_asks_too_much_has_refused(tmp_path, fault):
    kernel = f"""
        import os
        def f(x, **_):
            print("noise")
            if x.shape[1] == 0:
                {fault}
            return x
    """
    op = with_kernel(tmp_path, POOL, kernel)
    refused = [call for call in nearly_valid(op) if "L >=" in call.refusal()]
    properties.assert_kernel_refuses(next(c for c in refused if c.inputs[0].shape[1] == 0))
    with pytest.raises(AssertionError, match="accepts it"):
        properties.assert_kernel_refuses(next(c for c in refused if 0 not in c.inputs[0].shape))


@pytest.mark.parametrize(("answers", "passes"), [("x, right", True), ("x, ValueError()", False)])
def test_a_kernel_may_ask_about_the_op_and_give_several_answers(tmp_path, answers, passes):
    spec = """
        op: Repeat
        since: 7
        attrs: {lambda: {type: int, min: 0, default: 2}}
        inputs: {x: {shape: "(N,)", dtype: float32}}
        outputs: {y: "(N * lambda,)", z: {shape: "(N,)", optional: true}}
        reference: {kernel: 'kernels:f', lenient: [It takes anything.]}
    """
    kernel = f"""
        def f(x, *, lambda_, op_info):
            assert (op_info.name, op_info.opset) == ("Repeat", 7)
            assert op_info.given in ({{}}, {{"lambda": lambda_}})
            right = (x.repeat(lambda_), x)[: op_info.output_count]
            return op_info.either({answers})
    """
    assert (complaint(with_kernel(tmp_path, spec, kernel)) is None) == passes


def test_a_broken_promise_names_its_line():
    op = loaded(POOL.replace("reference: kernels:f", "ensure:\n      - y.shape[1] < L"))
    with pytest.raises(AssertionError, match=re.escape("op.yaml:11: test.Op: `y.shape[1] < L`")):
        for call in valid(op):
            properties.assert_ensure_holds(call)


def test_a_case_and_a_check_that_no_draw_reaches_are_named():
    op = loaded("""
        inputs: {x: "(N,)"}
        cases:
          - when: N * N == 2
            require: [N > 1]
          - {}
        outputs: {y: "(N,)"}
    """)
    with pytest.raises(pytest.fail.Exception) as error:
        properties.assert_draws_reach_everything(op)
    assert "op.yaml:3: test.Op: no draw reaches the case `N * N == 2`" in str(error.value)
    assert "op.yaml:4: test.Op: no draw reaches the check `N > 1`" in str(error.value)


def test_too_few_valid_draws_fail_with_the_reason():
    op = loaded("""
        inputs: {x: "(N,)"}
        require: [N * N == 2]
        outputs: {y: "(N,)"}
    """)
    with pytest.raises(pytest.fail.Exception, match=r"only 0 of \d+ draws.*requires N \* N == 2"):
        properties.assert_draws_reach_everything(op)


@pytest.mark.parametrize(
    ("shape", "bounds", "accident"),
    [
        ("(dims[n],)", "min: -len(dims), max: len(dims) - 1", "out of range|past the end"),
        ("(len(dims) // n,)", "min: 1", "divides by zero"),
        ("(n,)", "min: 0", "negative dim"),
        ("fill(1, n)", "min: 0, max: 9", "cannot have -1 items"),
        ("(a * b for a, b in zip(dims, range(n)))", "min: len(dims), max: len(dims)", "in length"),
    ],
)
def test_a_refusal_is_explicit_only_if_a_rule_states_it(shape, bounds, accident):
    spec = "attrs: {n: {type: int, %s}}\ninputs: {x: '(*dims,)'}\noutputs: {y: '%s'}"
    properties.assert_errors_are_explicit(loaded(spec % (bounds, shape)))
    with pytest.raises(pytest.fail.Exception, match=f"no rule refuses this call.*({accident})"):
        properties.assert_errors_are_explicit(loaded(spec % ("default: 1", shape)))


@pytest.mark.skipif(sys.platform != "linux", reason="the worker is copied only on Linux")
def test_a_kernel_is_not_imported_again_after_it_crashes(tmp_path):
    kernel = f"""
        import os
        with open({str(tmp_path / "imports")!r}, "a") as log:
            log.write("x")
        def f(x):
            return os.abort() if len(x) == 2 else x
    """
    spec = """
        inputs: {x: {shape: "(N,)", dtype: int8}}
        outputs: {y: "(N,)"}
        reference: kernels:f
    """
    by_size = {c.inputs[0].shape[0]: c for c in valid(with_kernel(tmp_path, spec, kernel))}
    answers = [ask_kernel(by_size[size], None)[0] for size in (1, 2, 3)]
    assert "crashed" in answers[1] and [answers[0][0].shape, answers[2][0].shape] == [(1,), (3,)]
    assert (tmp_path / "imports").read_text() == "x"
