"""Each pass, on a tiny spec beside its exact output."""

import textwrap

import pytest

from opgen.ir import builtins
from opgen.ir.formula import Call, functions_in, walk
from opgen.ir.passes import fold, lower, lower_unchecked, prune, refine, share
from opgen.ir.passes.specialize import specialize
from opgen.ir.printer import show
from opgen.ir.steps import Assign, Branch, ForEach, Refusing, all_steps, assigned
from opgen.spec.folder import shipped_folder
from tests.compiler.compiling import compiled
from tests.targets.cpp.both_targets import ops_in


def core(text):
    return compiled(text).rules[0].infer


def assert_prints(program, expected):
    """The dtype of the output is left out, as no case here is about it."""
    lines = [line for line in show(program).splitlines() if not line.startswith(("y.dt", "y_dt"))]
    assert "\n".join(lines) == textwrap.dedent(expected).strip()


OPTIONAL = """
    inputs:
      x: (N, 2 * C)
      bias: {shape: (M), optional: true}
      scale: {shape: (M), optional: true}
    outputs:
      y: (N, C)
"""


def test_the_core_solves_patterns_and_binds_each_name_once():
    assert_prints(
        core(OPTIONAL),
        """
        #1 (N, x_1) = shape_of(x)
        #2 check (x_1 % 2) == 0
        C = x_1 // 2
        declare M
        if given(bias):
          #3 (M2) = shape_of(bias)
          M = M2
        if given(scale):
          #4 (M3) = shape_of(scale)
          #5 agree M = M3
        y_shape = [N, C]
        y.shape is y_shape
        """,
    )


def test_fold_works_out_constants_and_drops_what_they_decide():
    spec = """
        attrs: {k: int}
        inputs: {x: (N)}
        let: {strict: "True", wide: 2 * 8}
        require: [not strict or N > k, strict or N > 5]
        cases:
          - {when: N > 1 and not strict, let: {n: 0}}
          - let: {n: "N * wide + max(1, 2) + 1 // 0"}
        outputs: {y: (n)}
    """
    assert_prints(
        prune(fold(core(spec))),
        """
        #1 (N) = shape_of(x)
        #2 check N > k
        wide = 16
        n = ((N * wide) + 2) + (1 // 0)
        y_shape = [n]
        y.shape is y_shape
        """,
    )


def test_refine_gives_a_dim_what_it_must_equal():
    spec = "inputs: {x: '(N, *rest)'}\nrequire: [N + 1 == 4, len(rest) == 2]\noutputs: {y: x.shape}"
    assert_prints(
        refine(core(spec)),
        """
        #1 (N, *rest) = shape_of(x)
        #2 check (N + 1) == 4
        N = learn(N, 4 - 1)
        #3 check length(rest) == 2
        rest = with_length(rest, 2)
        y_shape = [N, *rest]
        y.shape is y_shape
        """,
    )


def test_refine_gives_a_shape_without_a_pattern_a_local():
    assert_prints(
        refine(core("inputs: {x: {}}\nrequire: [x.rank == 2]\noutputs: {y: x.shape}")),
        """
        #1 check length(shape_of(x)) == 2
        x_shape = shape_of(x)
        x_shape = with_length(x_shape, 2)
        y_shape = x_shape
        y.shape is y_shape
        """,
    )


def test_prune_keeps_the_checks_and_what_they_and_the_results_read():
    assert_prints(
        prune(refine(core(OPTIONAL))),
        """
        #1 (N, x_1) = shape_of(x)
        #2 check (x_1 % 2) == 0
        C = x_1 // 2
        M = ?
        if given(bias):
          #3 (M2) = shape_of(bias)
          M = M2
        if given(scale):
          #4 (M3) = shape_of(scale)
          #5 check M == M3
        y_shape = [N, C]
        y.shape is y_shape
        """,
    )


def test_a_claim_needs_no_check():
    (rule,) = compiled(f"{OPTIONAL}    ensure: [C > 0]").rules
    expected = "#1 (_, x_1) = shape_of(x)\nC = x_1 // 2\nholds is C > 0"
    assert_prints(lower_unchecked(rule.ensure[0].program), expected)


VALUE = """
    inputs: {x: {shape: (2), dtype: int64}}
    outputs: {y: "(x.value[0], x.value[1])"}
"""


def test_share_reads_a_value_once():
    assert_prints(
        share(prune(core(VALUE))),
        """
        _ = dtype of x in x
        #1 (x_0) = shape_of(x)
        #2 check 2 == x_0
        x_value = ints_of(x, [2])
        y_shape = [item(x_value, 0), item(x_value, 1)]
        y.shape is y_shape
        """,
    )


def test_specialize_drops_what_serves_unknown_dims():
    program = lower(core("inputs: {a: (N), b: (N)}\noutputs: {y: (N)}"))
    assert "N = learn(N, b_0)" in show(program)
    assert_prints(
        specialize(program, frozenset()).program,
        """
        #1 (N) = shape_of(a)
        #2 (b_0) = shape_of(b)
        #3 check N == b_0
        y_shape = [N]
        y.shape is y_shape
        """,
    )


@pytest.fixture(scope="module")
def rules():
    return {rule for op in ops_in(shipped_folder(), most=12) for rule in op.rules}


def test_every_node_has_a_place_and_every_check_an_id(rules):
    for rule in rules:
        claims = [claim.program for claim in (*rule.cases, *rule.ensure, *rule.deviations)]
        for program in filter(None, [rule.infer, lower(rule.infer), rule.export, *claims]):
            exprs = program.formulas()
            exprs += [function.body for function in functions_in(exprs)]
            assert [part for expr in exprs for part in walk(expr) if part.span is None] == []
            assert all(target.span for target in assigned(program.steps).values())
        ids = [s.failure.id for s in all_steps(rule.infer.steps) if isinstance(s, Refusing)]
        assert ids == list(range(1, len(ids) + 1))


def test_a_core_rule_binds_a_name_once_and_learns_nothing(rules):
    def bound_after(steps, bound):
        for step in steps:
            if isinstance(step, Branch):
                bound = bound_after(step.then, bound) | bound_after(step.otherwise, bound)
            elif isinstance(step, ForEach):
                bound = bound_after(step.steps, bound)
            elif isinstance(step, Assign):
                assert step.target.name not in bound
                bound = bound | {step.target.name}
        return bound

    for rule in rules:
        bound_after(rule.infer.steps, set())
        parts = [part for expr in rule.infer.formulas() for part in walk(expr)]
        called = {part.builtin for part in parts if isinstance(part, Call)}
        assert not called & {builtins.LEARN, builtins.WITH_LENGTH}
