import itertools

import pytest

from opgen import ShapeError, Tensor
from tests.compiler.compiling import function, marked, mistakes, shape_function

ANY = Tensor(None)


def spec(output, attrs="{}", **inputs):
    lines = "".join(
        f"  {name}: {shape if shape.startswith('{') else repr(shape)}\n"
        for name, shape in inputs.items()
    )
    return f"attrs: {attrs}\ninputs:\n{lines}outputs:\n  y: {output}"


@pytest.mark.parametrize(
    ("pattern", "names", "forward"),
    [
        ("(2 * A + 1,)", "A", lambda a: (2 * a + 1,)),
        ("(7 - A,)", "A", lambda a: (7 - a,)),
        ("(3 * (A + k),)", "A", lambda a: (3 * (a + 2),)),
        ("(A * k**2 - k,)", "A", lambda a: (4 * a - 2,)),
        ("(A * A,)", "A", lambda a: (a * a,)),
        ("(2 * A**2 + 1,)", "A", lambda a: (2 * a * a + 1,)),
        ("(A + B, A - B)", "A, B", lambda a, b: (a + b, a - b)),
        ("(A + B, 2 * B)", "A, B", lambda a, b: (a + b, 2 * b)),
        ("(A + k * B, A + B)", "A, B", lambda a, b: (a + 2 * b, a + b)),
        ("(A + B, 2 * A + 2 * B, A - B)", "A, B", lambda a, b: (a + b, 2 * a + 2 * b, a - b)),
        ("(A * (B + 1), B)", "A, B", lambda a, b: (a * (b + 1), b)),
    ],
)
def test_a_pattern_accepts_exactly_the_shapes_that_its_names_give(pattern, names, forward):
    shape = shape_function(spec(f"({names})", "{k: {type: int, min: 1}}", x=pattern))
    every = itertools.product(range(14), repeat=names.count(",") + 1)
    valid = {forward(*values): values for values in every}
    for dims in itertools.product(range(10), repeat=len(next(iter(valid)))):
        if dims in valid:
            assert shape(dims, k=2) == valid[dims]
        else:
            with pytest.raises(ShapeError, match="does not match"):
                shape(dims, k=2)


@pytest.mark.parametrize(
    "pattern",
    ["(A * B,)", "(A + B,)", "(A // 2,)", "(A % 3,)", "(max(A, 1),)", "(A - A,)", "(A / 2,)"],
)
def test_a_pattern_with_no_single_solution_is_a_mistake(pattern):
    (mistake,) = mistakes(spec("(A,)", x=pattern))
    assert marked(mistake) == pattern[1:-2]
    assert "no single solution" in mistake.message


def test_a_misspelt_attribute_in_a_pattern_gets_a_suggestion():
    (mistake,) = mistakes(spec("(C,)", "{block_size: int}", x="(C * blok_size**2,)"))
    assert (marked(mistake), mistake.help) == ("blok_size", "did you mean `block_size`?")


def test_names_that_sympy_has_uses_for_are_just_names():
    shape = shape_function(spec("(N, S, E, I, O, Q)", x="(2*N, 2*S, 2*E, 2*I, O + Q, O - Q)"))
    assert shape((2, 4, 6, 8, 7, 3)) == (1, 2, 3, 4, 5, 2)


def test_a_factor_of_zero_leaves_the_name_untold():
    with pytest.raises(ShapeError, match="C cannot be told, as G is 0"):
        shape_function(spec("(C,)", x="(G * C, G)"))((0, 0))


def test_a_solved_symbolic_dim_gives_a_condition():
    (y,) = function(spec("(C,)", x="(3 * C,)"))(Tensor(("M",)))
    assert (str(y.shape), str(y.conditions)) == ("(M//3,)", "(M % 3 == 0,)")


def test_packs_and_wildcards():
    shape = shape_function(spec("(L, *middle, F)", x="(F, _, *middle, L)"))
    assert shape((1, 2, 3, 4, 5)) == (5, 3, 4, 1)
    assert shape((1, 2, 3)) == (3, 1)
    assert shape(ANY) is None
    with pytest.raises(ShapeError, match="rank must be 3 or more"):
        shape((1, 2))


def test_a_repeated_name_teaches_and_checks():
    shape = shape_function(
        spec("(*a.shape, C)", a="(*batch, K, 3)", b="(*batch, K, 2 * C)", c="(C,)")
    )
    assert shape((None, 4, None, None), (7, None, 5, 6), (None,)) == (7, 4, 5, 3, 3)
    assert shape(ANY, (7, 5, None), (2,)) == (7, 5, 3, 2)
    with pytest.raises(ShapeError, match=r"b \(7, 4, 6\) does not match .*K is 5, not 4"):
        shape((7, 5, 3), (7, 4, 6), (3,))


def test_layouts_hold_at_any_rank():
    shape = shape_function(
        spec(
            '{shape: "(N, 2 * C, *rest)", layout: order}',
            "{order: {type: layout, default: NCHW}}",
            x='{shape: "(N, C, *rest)", layout: order}',
        )
    )
    assert shape((1, 2, 3)) == (1, 4, 3)
    assert shape((1, 2, 3, 4, 5), order="NHWC") == (1, 2, 3, 4, 10)
    with pytest.raises(ShapeError, match="order must be one of"):
        shape((1, 2, 3), order="HWCN")


def test_optional_inputs_share_the_names_that_only_they_bind():
    text = spec(
        "(N, P if given(k) or given(v) else 0)",
        x="(N,)",
        k='{shape: "(N, P)", optional: true}',
        v='{shape: "(2 * P,)", optional: true}',
    )
    shape = shape_function(text)
    assert shape((3,)) == (3, 0)
    assert shape((None,), (3, 4)) == (3, 4)
    assert shape((3,), None, (8,)) == (3, 4)
    assert shape((3,), (3, None), (8,)) == (3, 4)
    with pytest.raises(ShapeError, match="P is 4, not 5"):
        shape((3,), (3, 4), (10,))
    (mistake,) = mistakes(text.replace(" if given(k) or given(v) else 0", ""))
    assert "may be absent" in mistake.message


def test_each_tensor_of_a_variadic_input_matches_its_pattern():
    shape = shape_function(
        spec("(N, sum(x.shape[1] for x in xs))", xs='{shape: "(N, _)", variadic: true}')
    )
    assert shape((None, 1), (2, 3), (2, 5)) == (2, 9)
    assert shape(("B", 1), ("B", "L")) == "(B, L + 1)"
    with pytest.raises(ShapeError, match="N is 2, not 3"):
        shape((2, 1), (3, 1))
    with pytest.raises(ShapeError, match="at least one"):
        shape()


def test_a_pattern_is_checked_against_a_let():
    shape = shape_function(spec("(half,)", x="(C,)", w="(half,)") + "\nlet: {half: C // 2}")
    assert shape((None,), (3,)) == (3,)
    with pytest.raises(ShapeError, match="half is 4, not 3"):
        shape((8,), (3,))
