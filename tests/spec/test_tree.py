import pytest

from tests.spec.reading import marked, meaning, mistakes_of, spec_of


@pytest.mark.parametrize(
    ("written", "shape"),
    [
        ("{shape: (N, C), dtype: T}", "(N, C)"),
        ("{shape: (N, N, 1, 1, N), dtype: T}", "(N, N, 1, 1, N)"),
        ("{dtype: T, shape: (N,)}", "(N,)"),
        ("{shape: (*dims,), dtype: T}", "(*dims,)"),
        ("{shape: (N, *dims, C), dtype: T}", "(N, *dims, C)"),
        ("{shape: (max(a, b), shape, dtype), dtype: T}", "(max(a, b), shape, dtype)"),
        ("{shape: [N, C, H, W], dtype: T}", "(N, C, H, W)"),
        ("{shape: [N, *rest], dtype: T}", "(N, *rest)"),
        ("{shape: [N, max(a, b), 3], dtype: T}", "(N, max(a, b), 3)"),
        ("{shape: [N], dtype: T}", "(N,)"),
        ("{shape: [], dtype: T}", "()"),
        ("{shape: [on, no, y, N], dtype: T}", "(on, no, y, N)"),
    ],
)
def test_a_formula_that_yaml_splits_is_read_as_meant(written, shape):
    x = spec_of(f"inputs:\n  x: {written}").inputs["x"]
    assert (x.shape, x.dtype) == (shape, ("T",))


def test_a_slice_in_a_list_is_not_a_mapping():
    spec = spec_of("require:\n  - s[1: 3] == t[:2]")
    assert spec.require[0].check == "s[1: 3] == t[:2]"


def test_anchors_and_merge_keys_read_as_their_expansion():
    short = """
        attrs:
          a: &positive {type: int, min: 1}
          b: *positive
          c: {<<: *positive, min: 2}
        """
    long = "attrs: {a: {type: int, min: 1}, b: {type: int, min: 1}, c: {type: int, min: 2}}"
    assert meaning(spec_of(short)) == meaning(spec_of(long))


@pytest.mark.parametrize(
    ("body", "place", "said"),
    [
        ("let:\n  a: 1\n  a: 2", "a", "appears twice"),
        ("inputs:\n  x: *dims", "*dims", "write `(*dims,)`"),
        ("let: &a\n  b: *a", "*a", "inside its own anchor"),
        ("inputs: {x: {shape: (N, C, dtype: T}}", "(N", "never closed"),
        ("require:\n  - !done", "!done", "write `not`"),
        ("let:\n  a: !!python/name:os.getcwd", "!!python/name:os.getcwd", "has no tags"),
        ('doc: "a\\0"', '"a\\0"', "cannot hold a NUL"),
        ("let: {<<: 3}", "3", "merges a mapping"),
    ],
)
def test_what_yaml_would_misread_is_refused(body, place, said):
    (mistake,) = mistakes_of(body)
    assert marked(mistake.span) == place
    assert said in mistake.render()
