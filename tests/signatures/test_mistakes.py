"""Each key's likely misuse is pointed at and explained."""

import pytest

from tests.compiler.compiling import marked, mistakes

X = "inputs: {x: (N)}\n"
Y = "outputs: {y: (1)}\n"
PROMOTES = X + 'outputs: {y: {shape: (N), dtype: "promote(x, x)"}}'


@pytest.mark.parametrize(
    ("text", "place", "message"),
    [
        (X + Y + "attrs: {m: {type: int, choices: {a: 0}}}", "{a: 0}", "only a `str`"),
        (X + Y + "attrs: {m: {type: str, choices: {a: 0, b: 0}}}", "0", "already has the code"),
        (X + Y + "attrs: {m: {type: str, choices: {0: a}}}", "a", "expected an integer"),
        (X + Y + "attrs: {m: {type: number, choices: [1]}}", "m", "has no `choices`"),
        (X + Y + "attrs: {m: {type: int, repeat: 2}}", "2", "`repeat` is for `ints`"),
        (X + Y + "attrs: {m: {type: ints, len: 1, repeat: 2}}", "2", "both `len` and `repeat`"),
        (X + Y + "attrs: {m: {type: int, default: n}}", "n", "`n` is not defined"),
        (X + Y + "attrs: {m: {type: int, default: x.shape}}", "x.shape", "must be an integer"),
        (X + Y + "attrs: {m: {type: int, default: m + 1}}", "m + 1", "depends on itself"),
        (X + Y + "attrs: {m: int}\nsignature: [x]", "x", "lacks `m`"),
        (X + Y + "signature: [x, z]", "z", "neither an input nor an attribute"),
        (X + Y + "signature: [x, x]", "x", "twice"),
        ("inputs: {a: (), b: ()}\n" + Y + "signature: [b, a]", "b", "comes after `a`"),
        ("inputs: {x: {list: true, variadic: true}}\n" + Y, "x", "both `variadic` and a `list`"),
        ("inputs: {x: {optional_items: true}}\n" + Y, "x", "is for a list"),
        ("inputs: {x: {type: float32}}\n" + Y, "float32", "`type` is one of"),
        ("inputs: {x: {list: true}}\noutputs: {y: x.shape}", "x", "holds several tensors"),
        (X + "outputs: {y: {alias: z}}", "z", "`z` is not an input"),
        (X + "outputs: {y: {alias: x, shape: (N)}}", "(N)", "has the shape and the dtype of"),
        (X + "outputs: {y: {type: int, shape: (N)}}", "(N)", "so it is no tensor"),
        (X + "outputs: {y: {type: int, value: x.shape}}", "x.shape", "must be an integer"),
        (X + "outputs: {y: {list: true}}", "y", "has no `shapes`"),
        (X + "outputs: {y: {shape: (N), when: x}}", "x", "a `when` must be a truth value"),
        (
            X + "outputs: {y: {shape: (), when: N > 1}, z: {shape: (), optional: true}}",
            "N > 1",
            "either `when` or `output_count`",
        ),
        (X, "Op", "has no `outputs`"),
        (PROMOTES, "promote(x, x)", "needs a table"),
    ],
)
def test_a_mistake_in_a_spec(text, place, message):
    found = mistakes(text)[0]
    assert message in found.message
    assert marked(found) == place


@pytest.mark.parametrize(
    ("table", "place", "message"),
    [
        ("order: [int8, f32]", "f32", "is not a dtype"),
        ("order: [[int8, int16], [int16, int8]]", "int16", "each above the other"),
        (
            "order: [[int8, int32], [int8, int64], [uint8, int32], [uint8, int64]]",
            "uint8",
            "no single dtype is the least above `int8` and `uint8`",
        ),
        ("order: [int8], pairs: [int8, bool]", "int8", "a pair is written"),
        ("order: [int8], numbers: [float32]", "float32", "`numbers` lists"),
    ],
)
def test_a_mistake_in_a_promotion_table(table, place, message):
    found = mistakes(PROMOTES, f"promotion: {{{table}}}")[0]
    assert message in found.message
    assert marked(found) == place
