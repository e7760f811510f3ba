import importlib

import pytest

from opgen.errors import UsageError
from tests.frameworks import needs
from tests.importers.outlines import assert_only_outputs_are_left, signature_of

pytestmark = needs("mindspore")


@pytest.fixture
def opdefs():
    return importlib.import_module("opgen.importers.opdef")


def outline(name):
    return importlib.import_module("opgen.importers.mindspore").outline(name)


def test_every_opdef_leaves_only_outputs_to_write(opdefs):
    outlines = list(map(outline, opdefs.opdef_names()))
    assert len(outlines) == 904
    for each in outlines:
        assert_only_outputs_are_left(each)


def test_an_opdef_is_read_whole(opdefs):
    found = opdefs.read_opdef("InplaceAddExt")
    assert [(a.name, a.kind, a.written) for a in found.arguments] == [
        ("input", "tensor", True),
        ("other", "tensor", False),
        ("alpha", "number", False),
    ]
    assert (found.returns[0].alias, found.defaults) == ("input", {"alpha": 1})
    _, axis, keep_dims, _ = opdefs.read_opdef("ReduceSum").arguments
    assert (axis.casts, axis.at_init, keep_dims.at_init) == (("list_int", "int", "tensor"), 0, 1)


def test_enums_have_mindspores_codes():
    kernel_size, _, pad_mode, _ = signature_of(outline("AvgPool")).attrs
    assert (kernel_size.spreads, pad_mode.default, pad_mode.codes["VALID"]) == (True, "VALID", 2)


@pytest.mark.parametrize(("name", "said"), [("Conv2D", "classic"), ("TopKExt", "`TopkExt`")])
def test_a_wrong_name_is_explained(name, said):
    with pytest.raises(UsageError, match=said):
        outline(name)
