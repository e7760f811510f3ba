"""`opgen model -o` on a model with external weights."""

import os
from pathlib import Path

import onnx
import pytest

from tests.onnx.graphs import parse
from tests.project import project  # noqa: F401

WEIGHTS = bytes(8)


def attribute(model):
    return model.graph.node.add(op_type="Hold", domain="my").attribute.add(name="a")


def sparse_indices(model):
    sparse = model.graph.sparse_initializer.add(dims=[4])
    sparse.values.CopyFrom(onnx.helper.make_tensor("v", onnx.TensorProto.FLOAT, [1], [1]))
    return sparse.indices


PLACES = {
    "initializer": lambda m: m.graph.initializer.add(),
    "sparse values": lambda m: m.graph.sparse_initializer.add(dims=[4]).values,
    "sparse indices": sparse_indices,
    "attribute": lambda m: attribute(m).t,
    "list attribute": lambda m: attribute(m).tensors.add(),
    "sparse attribute": lambda m: attribute(m).sparse_tensor.values,
    "subgraph": lambda m: attribute(m).g.initializer.add(),
    "list of subgraphs": lambda m: attribute(m).graphs.add().initializer.add(),
    "function": lambda m: m.functions.add().node.add().attribute.add().t,
    "function's default": lambda m: m.functions.add().attribute_proto.add().t,
    "training graph": lambda m: m.training_info.add().algorithm.initializer.add(),
}


def save(place="initializer"):
    model = parse("g (float[N] x) => (float[?] y) { y = Relu (x) }", imports=', "my" : 1')
    weights = PLACES[place](model)
    weights.MergeFrom(onnx.TensorProto(name="w", dims=[1], data_type=7, data_location=1))
    weights.external_data.add(key="location", value="./w.bin")
    Path("m.onnx").write_bytes(model.SerializeToString())
    Path("w.bin").write_bytes(WEIGHTS)
    Path("other").mkdir()


@pytest.fixture
def refusal(project):  # noqa: F811
    def run(source, target):
        result = project.run("model", source, "-o", target)
        assert Path("w.bin").read_bytes() == WEIGHTS
        return result.err if result.status else None

    return run


@pytest.mark.parametrize("place", PLACES)
def test_weights_are_found_anywhere(refusal, place):
    save(place)
    assert "holds the weights" in refusal("m.onnx", "w.bin")
    assert "same folder" in refusal("m.onnx", "other/m.onnx")
    assert refusal("m.onnx", "out.onnx") is None


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_to_the_weights_is_refused(refusal, link):
    save()
    link("w.bin", "out.onnx")
    assert "holds the weights" in refusal("m.onnx", "out.onnx")


def test_weights_that_are_a_link_are_safe(refusal):
    save()
    os.rename("w.bin", "blob")
    os.symlink("blob", "w.bin")
    assert "holds the weights" in refusal("m.onnx", "blob")


def test_a_model_behind_a_link_has_its_weights_there(refusal):
    save()
    os.symlink("../m.onnx", "other/link.onnx")
    assert "holds the weights" in refusal("other/link.onnx", "w.bin")
    assert refusal("other/link.onnx", "out.onnx") is None


def test_a_private_model_stays_private(refusal):
    save()
    os.chmod("m.onnx", 0o600)
    assert refusal("m.onnx", "m.onnx") is None
    assert os.stat("m.onnx").st_mode & 0o777 == 0o600
