import importlib

import pytest

from opgen.errors import UsageError
from tests.frameworks import needs
from tests.importers.outlines import assert_only_outputs_are_left, signature_of

pytestmark = needs("torch")


def outline(source):
    return importlib.import_module("opgen.importers.torch").outline(source)


def core_ops():
    import torch

    for name in torch._C._dispatch_get_all_op_names():
        library, _, rest = name.partition("::")
        packet, _, overload = rest.partition(".")
        if library == "aten":
            op = getattr(getattr(torch.ops.aten, packet), overload or "default")
            if torch.Tag.core in op.tags:
                yield str(op)


def test_every_core_op_leaves_only_outputs_to_write():
    outlines = list(map(outline, core_ops()))
    assert len(outlines) > 180
    for each in outlines:
        assert_only_outputs_are_left(each)


def test_a_schema_is_read_from_its_text():
    found = outline(
        "mine::f(Tensor(a!) x, Tensor?[] at, int[2] k=3, *, Scalar s=1, ScalarType t=long,"
        " Generator? g=None) -> (Tensor(a!), Tensor[] ys, int n)"
    )
    signature = signature_of(found)
    assert signature.order == ("x", "at", "k", "s", "t")
    (x, at), (k, s, t), (y, ys, n) = signature.inputs, signature.attrs, signature.outputs
    assert x.written and at.optional_items and k.spreads and ys.is_list
    assert (s.kind, t.default, y.alias, n.kind) == ("number", "int64", "x", "int")
    assert (list(found.unstated), found.reference) == (["g"], {})


@pytest.mark.parametrize("name", ["aten.add.out", "aten.t_", "aten.resize_", "aten.view"])
def test_an_output_that_may_change_its_shape_is_no_alias(name):
    assert outline(name).outputs[0].left == ["shape", "dtype"]


def test_an_op_in_place_passes_as_it_stands(project):
    assert "Left" not in project.succeed("new", "--from", "torch:add_.Tensor")
    project.succeed("check")


@pytest.mark.parametrize(
    ("source", "said"),
    [("mul", "name an overload"), ("aten.rellu", "did you mean"), ("f(Tensor x", "cannot read")],
)
def test_a_wrong_source_is_explained(source, said):
    with pytest.raises(UsageError, match=said):
        outline(source)
