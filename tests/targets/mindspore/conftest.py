import os

import pytest

from tests.targets.mindspore import library
from tests.targets.mindspore.layers import STYLES, Layers

# Specs made wrong: from the op to its file, and to a text in it with what replaces that.
WRONG = {
    "DepthToSpace": ("depth_to_space", "W * block_size)", "W * block_size + W // 5)"),
    "MatMul": ("mat_mul", "a[1] == b[0]", "a[1] >= b[0]"),
    "Split": ("split", "default: 1, min: 1", "default: 1, min: 2 if axis < 0 else 1"),
    "Conv2D": ("conv2d", "int32 if T == int8 else T", "T"),
    "BatchMatMul": ("batch_mat_mul", "(*batch, a[0], b[1])", "(*batch, a[0] + 0 * a[1], b[1])"),
}


@pytest.fixture(scope="session")
def mindspore():
    if reason := library.missing():
        (pytest.fail if os.environ.get("OPGEN_REQUIRE_ALL") == "1" else pytest.skip)(reason)


@pytest.fixture(scope="session")
def layers(mindspore):
    """The namespaces mindspore and openvino, those of specs/ here, and `wrong`."""
    specs = library.files_in(library.ROOT / "specs", "mindspore/*.yaml", "openvino/*.yaml")
    specs |= library.files_in(library.HERE / "specs", "*/*.yaml")
    specs["wrong/_namespace.yaml"] = specs["mindspore/_namespace.yaml"]
    for stem, old, new in WRONG.values():
        text = specs[f"mindspore/{stem}.yaml"]
        assert old in text
        specs[f"wrong/{stem}.yaml"] = text.replace(old, new)
    built = Layers(library.build("layers", specs))
    yield built
    built.probe.close()


@pytest.fixture(params=STYLES)
def style(request):
    return request.param
