"""Makes nodes of our ops in both ways: as Python classes, and from the generated C++ extension."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.adapters.conftest import SPECS

HERE = Path(__file__).parent
ROOT = HERE.parents[2]


class Python:
    def __init__(self, ops):
        self.ops = ops

    def cls(self, name):
        from opgen.adapters.openvino import op_class
        from tests.adapters.openvino.kernels import KERNELS

        return op_class(self.ops[name], KERNELS.get(name))

    def node(self, name, inputs, layout=None, /, **attrs):
        return self.cls(name)(inputs, **attrs)

    def core(self, *names):
        import openvino as ov

        core = ov.Core()
        for cls in map(self.cls, names):
            core.add_extension(cls)
            core.add_extension(cls.onnx_extension("com.example"))
        return core


class Cpp:
    def __init__(self, library):
        from openvino.utils.node_factory import NodeFactory

        self.library, self.factory = str(library), NodeFactory()
        self.factory.add_extension(self.library)

    def node(self, name, inputs, layout=None, /, **attrs):
        """`layout` says which input each port is, where Python has None, lists and numbers."""
        import numpy as np
        import openvino as ov

        flat = [x for item in inputs for x in (item if isinstance(item, list) else [item])]
        nodes = [
            x if isinstance(x, ov.Node) else ov.op.Constant(np.array(x))
            for x in flat
            if x is not None
        ]
        attrs |= {"opgen_inputs": layout} if layout else {}
        return self.factory.factory.create(
            name.partition(".")[2], [x.output(0) for x in nodes], attrs
        )

    def core(self, *names):
        import openvino as ov

        core = ov.Core()
        core.add_extension(self.library)
        return core


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("openvino")
    for specs in SPECS:
        shutil.copytree(specs, folder / "specs", dirs_exist_ok=True)
    shutil.copytree(ROOT / "specs/openvino", folder / "specs/openvino")
    shutil.copy(HERE / "kernels.cc", folder)
    (folder / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.18)\nproject(ops LANGUAGES CXX)\n"
        "add_subdirectory(generated/cpp)\ntarget_sources(opinfer_openvino PRIVATE kernels.cc)\n"
    )
    options = "-DOPINFER_OPENVINO=ON", f"-DPython3_EXECUTABLE={sys.executable}"
    for command in (
        [sys.executable, "-m", "opgen", "build", "--target", "openvino"],
        ["cmake", "-B", "build", *options],
        ["cmake", "--build", "build", "--target", "opinfer_openvino"],
    ):
        env = os.environ | {"CXXFLAGS": "-Wall -Wextra -Werror"}
        run = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
        assert run.returncode == 0, run.stdout + run.stderr
    return folder / "build/generated/cpp/libopinfer_openvino.so"


@pytest.fixture(scope="session", params=["python", "cpp"])
def side(request, ops):
    return Python(ops) if request.param == "python" else Cpp(request.getfixturevalue("library"))
