"""Rules in the place of built-in infer functions: as in-tree files, and in a running process."""

import sys

import pytest

from opgen import Tensor
from opgen.spec.implements import implemented
from opgen.spec.reader import read_namespace, read_source
from tests.targets.mindspore import headers, library
from tests.targets.mindspore.probe import Probe, Refused, open_tuple

pytestmark = pytest.mark.mindspore


INDICES = Tensor((2,), "int32")


def floats(*shape):
    return Tensor(shape, "float32")


# An op, a valid call in the order of its OpDef, and an invalid one.
CALLS = [
    ("Add", [floats(2, 1), floats(3)], [floats(2), floats(3)]),
    ("MatMul", [floats(None, 3), floats(4, 3), False, True], [floats(2, 3)] * 2 + [False, False]),
    ("Concat", [(floats(2, 3), floats(2, 1)), 1], [(floats(2, 3), floats(2, 1)), 0]),
    ("Reshape", [floats(2, 6), (3, -1)], [floats(2, 6), (5, -1)]),
    ("Split", [floats(2, 6), 1, 3], [floats(2, 6), 1, 4]),
    ("Gather", [floats(5, 3), INDICES, 0, 0], [floats(5), INDICES, 3, 0]),
    ("AvgPool", [floats(1, 1, 5, 5), (2, 2), (2, 2), 1, 0], [floats(5), (2, 2), (2, 2), 1, 0]),
]
# As Python's class leaves them on the primitive.
CONV = {"out_channel": 4, "kernel_size": (3, 3), "mode": 1, "pad_mode": 1, "pad": (0, 0, 0, 0)}
CONV |= {"stride": (1, 1, 2, 2), "dilation": (1, 1, 1, 1), "group": 1, "format": 0}


@pytest.fixture(scope="module")
def probes(layers):
    path, in_tree = (layers.folder / "build" / n for n in ("libprobe.so", "opinfer"))
    specs = [f"mindspore.{op}" for op in ["Conv2D", *(call[0] for call in CALLS)]]
    found = {
        "in-tree": Probe(path, loaded_first=in_tree / "libopinfer_in_tree.so"),
        "running": Probe(path, replacing=specs),
    }
    yield found
    for probe in found.values():
        probe.close()


@pytest.fixture(params=["in-tree", "running"])
def ours(probes, request):
    return probes[request.param]


@pytest.mark.parametrize(("op", "valid", "invalid"), CALLS)
def test_the_rule_answers_under_the_name_of_the_built_in(layers, ours, op, valid, invalid):
    assert ours.infer(op, valid) == layers.probe.infer(op, valid)
    assert ours.kernel_shapes(op, valid) == layers.probe.kernel_shapes(op, valid)
    assert ours.opdef(op) == layers.probe.opdef(op)
    with pytest.raises(Refused, match=f"Error: mindspore.{op}: "):
        ours.infer(op, invalid)
    with pytest.raises(Refused, match=r"^(?!.*Error: mindspore\.)"):
        layers.probe.infer(op, invalid)


def test_a_tuple_of_unknown_length_keeps_its_dtype(ours):
    assert ours.infer("Concat", [open_tuple(Tensor((2, 3), "int8")), 1]) == (None, "int8")


def test_a_classic_op_is_replaced_in_a_running_process(layers, probes):
    args = [floats(None, 3, 9, 9), floats(4, 3, 3, 3)]
    expected = ((None, 4, 5, 5), "float32")
    assert probes["running"].infer("Conv2D", args, CONV) == expected
    assert layers.probe.infer("Conv2D", args, CONV) == expected
    with pytest.raises(Refused, match=r"^ValueError: mindspore\.Conv2D: "):
        probes["running"].infer("Conv2D", [floats(3), floats(3)], CONV)


def test_a_kernel_finds_the_attribute_that_the_built_in_would_have_set(layers):
    script = """
import ctypes, mindspore, numpy as np
library = ctypes.CDLL("build/opinfer/libopinfer.so")
assert not library.opinfer_replace(b"mindspore.Conv2D")
ones = mindspore.Tensor(np.ones((1, 1, 2, 2), np.float32))
conv = mindspore.ops.Conv2D(1, 2, pad_mode="pad", pad=(1, 0, 0, 1))
print(conv(ones, ones).asnumpy().tolist(), library.opinfer_calls(b"mindspore.Conv2D") > 0)
"""
    printed = library.run(sys.executable, "-c", script, cwd=layers.folder)
    assert printed == "[[[[2.0, 1.0], [4.0, 2.0]]]] True\n"


def test_what_cannot_be_replaced_says_why(layers):
    script = """
import ctypes, mindspore
library = ctypes.CDLL("build/opinfer/libopinfer.so")
library.opinfer_replace.restype = library.opinfer_replacements.restype = ctypes.c_char_p
library.opinfer_watch.restype = ctypes.c_bool
for spec in (b"mindspore.ROIPooling", b"layer.Absent", b"layer.Misfit", b"mindspore.Add"):
    print((library.opinfer_replace(spec) or b"done").decode())
print(library.opinfer_calls(b"mindspore.Add"), library.opinfer_calls(b"mindspore.Tile"))
print(library.opinfer_watch(b"NoSuchOp"), b"layer.Misfit ReLU\\n" in library.opinfer_replacements())
"""
    assert library.run(sys.executable, "-c", script, cwd=layers.folder).splitlines() == [
        "mindspore.ROIPooling is not in this library, or implements no op",
        "layer.Absent: MindSpore has no infer function for NoSuchOp to replace",
        "layer.Misfit: MindSpore's ReLU has no argument first",
        "done",
        "0 -1",
        "False True",
    ]


def test_the_namespace_lists_the_wheels_headers(mindspore):
    path = library.ROOT / "specs/mindspore/_namespace.yaml"
    shared = read_namespace(read_source(str(path))).implements
    listed = [implemented(op, None, shared) for group in shared.headers for op in group.ops]
    assert {op.name: (op.stem, op.declares) for op in listed} == headers.declared()
