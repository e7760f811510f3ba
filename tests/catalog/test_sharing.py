import pickle

import pytest

import opgen
from opgen.build.selection import Selection
from opgen.build.units import find_units
from opgen.catalog.described import describe
from opgen.testing.spec_properties import assert_draws_reach_everything

FILES = {
    "base/_namespace.yaml": "functions:\n  grow(n): twice(n)\n  twice(n): 2 * n\n"
    "dtypes: {real: [float32]}",
    "base/grow.yaml": "op: Grow\ninputs:\n  X: {shape: (N), dtype: real}\n"
    "outputs:\n  Y: (grow(X.shape[0]),)",
    "base/other.yaml": "op: Other\ninputs: {x: (N)}\noutputs: {y: (N)}",
    "mine/_namespace.yaml": "functions:\n  twice(n): 0\ndtypes: {real: [int8]}",
    "mine/child.yaml": "op: Child\nextends: base.Grow\nrename: {X: x, Y: y}",
    "user/_namespace.yaml": "uses: [base]",
    "user/caller.yaml": "op: Caller\ninputs: {x: (N)}\n"
    "outputs:\n  y: (grow(mine.Child(x).shape[0]),)",
}


def written(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def test_inherited_text_keeps_the_meaning_of_its_namespace(tmp_path):
    ops = opgen.load(written(tmp_path, FILES))
    assert ops.mine.Child(opgen.Tensor((3,), "float32")).shape == (6,)
    assert ops.user.Caller((3,)).shape == (12,)
    with pytest.raises(opgen.ShapeError, match=r"x.*int8"):
        ops.mine.Child(opgen.Tensor((3,), "int8"))
    written(tmp_path, {"base/grow.yaml": FILES["base/grow.yaml"].replace("grow(", "1 + grow(")})
    assert opgen.load(tmp_path).user.Caller((3,)).shape == (14,)


def test_an_edit_changes_the_keys_of_just_what_depends_on_it(tmp_path):
    def keys():
        return {unit.relative: unit.key for unit in find_units(Selection(tmp_path), [])}

    written(tmp_path, FILES)
    before = keys()
    written(tmp_path, {"base/grow.yaml": FILES["base/grow.yaml"] + "\ndoc: Grows."})
    assert [name for name, key in keys().items() if key == before[name]] == ["base/other.yaml"]


def test_several_folders_and_the_shipped_ops(tmp_path):
    theirs = written(tmp_path / "a", {k: v for k, v in FILES.items() if k.startswith("base")})
    old = "op: Old\nextends: onnx.Reshape@13\nrename: {data: x}"
    mine = written(tmp_path / "b", {"child.yaml": FILES["mine/child.yaml"], "old.yaml": old})
    ops = pickle.loads(pickle.dumps(opgen.load(mine, theirs, shipped=True)))
    assert ops.custom.Child((2,)).shape == (4,)
    assert ops.onnx.Relu((2,)).shape == (2,)
    with pytest.raises(opgen.ShapeError, match="no attribute 'allowzero'"):
        ops.custom.Old((2,), (1,), allowzero=True)
    with pytest.raises(opgen.SpecError, match="defined in two files"):
        opgen.load(theirs, written(tmp_path / "c", {"base/x.yaml": FILES["base/other.yaml"]}))


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"base/grow.yaml": "op: Grow\nextends: mine.Child"}, r"grow.yaml:2:10: .* in a circle"),
        (
            {"base/grow.yaml": "op: Grow\ninputs: {X: (N)}\noutputs: {Y: user.Caller(X).shape}"},
            "cannot call itself",
        ),
        (
            {"mine/child.yaml": "op: Child\nextends: base.Grow\nrename: {Z: x}"},
            r"child.yaml:3:10: .* no `Z`",
        ),
        ({"mine/child.yaml": "op: Child\nextends: base.Grow\nrename: {X: N}"}, "already has a `N`"),
        ({"user/_namespace.yaml": "uses: [bse]"}, r"_namespace.yaml:1:8: .* no namespace `bse`"),
        (
            {"user/_namespace.yaml": "uses: [base, mine]\nfunctions:\n  grow(n): twice(n)"},
            "both `base` and `mine` define `twice`",
        ),
    ],
)
def test_mistakes(tmp_path, changes, error):
    with pytest.raises(opgen.SpecError, match=error):
        opgen.load(written(tmp_path, FILES | changes))


def test_a_caller_follows_the_versions_of_its_own_namespace(tmp_path):
    inner = "op: A\ninputs: {x: (N)}\noutputs: {y: (N)}\n---\nsince: 4\noutputs: {y: (2 * N)}"
    outer = "op: B\ninputs: {x: (N)}\noutputs:\n  y: custom.A(x).shape"
    ops = opgen.load(written(tmp_path, {"a.yaml": inner, "b.yaml": outer}))
    assert [ops.get("custom.B", version=at)((3,)).shape for at in (3, 4)] == [(3,), (6,)]


def test_draws_need_not_reach_the_checks_of_a_callee(tmp_path):
    text = "op: A\ninputs: {a: {}, b: (_, _)}\noutputs:\n  y: onnx.MatMul(a, b).shape"
    written(tmp_path, {"a.yaml": text})
    (unit,) = find_units(Selection(tmp_path), [])
    assert_draws_reach_everything(describe(unit.compile([])[0]).versions[0])
