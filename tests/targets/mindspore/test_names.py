import itertools

from opgen.targets.mindspore import names
from opgen.targets.target import Listing


def listing(namespace, op):
    return Listing(namespace, op, (1,), (), None)


def test_registered_names():
    assert names.classic_name(listing("my_ops", "Conv2D")) == "Opgen_my_ops_Conv2D"
    assert names.opdef_name(listing("onnx", "top_k")) == "OpgenDef_onnx_TopK"


def test_no_two_ops_share_a_registered_name():
    spaces = ["a", "a_", "a_B", "a_B_", "a_1", "a_B_1", "a__B"]
    ops = ["B", "C", "B_C", "_C", "B_1C", "B__C", "_1C"]
    pairs = [listing(*pair) for pair in itertools.product(spaces, ops)]
    found = {name(op) for op in pairs for name in (names.classic_name, names.opdef_name)}
    assert len(found) == 2 * len(pairs)
