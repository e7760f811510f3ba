"""Builds the custom ops Patchify and KeepBright, and runs them in a graph with a dynamic batch.

Copy this folder anywhere and run `python run.py`. It needs opgen, MindSpore 2.10, CMake and g++.
"""

import contextlib
import ctypes
import io
import subprocess
import sys
from pathlib import Path

import mindspore
import numpy as np
from mindspore import Tensor, nn, ops

HERE = Path(__file__).resolve().parent


def build():
    """Generates the infer functions from specs/, and compiles them with the kernels."""
    generate = [sys.executable, "-m", "opgen", "build", "specs", "-o", "build/generated"]
    options = ["-DCMAKE_BUILD_TYPE=Release", f"-DPython3_EXECUTABLE={sys.executable}"]
    for command in (
        [*generate, "--target", "mindspore"],
        ["cmake", "-B", "build/cmake", *options],
        ["cmake", "--build", "build/cmake", "--parallel", "2"],
    ):
        if subprocess.run(command, cwd=HERE, stdout=sys.stderr).returncode:
            sys.exit(f"failed: {' '.join(command)}")
    return HERE / "build/cmake/libpatchify.so"


class Patchify(ops.Primitive):
    def __init__(self, patch):
        super().__init__("Opgen_custom_Patchify")
        self.add_prim_attr("patch", patch)


class KeepBright(ops.Primitive):
    def __init__(self, threshold):
        super().__init__("Opgen_custom_KeepBright")
        self.add_prim_attr("threshold", threshold)


class Embedding(nn.Cell):
    def __init__(self):
        super().__init__()
        self.patchify = Patchify(patch=4)
        self.keep_bright = KeepBright(threshold=2.0)

    def construct(self, images):
        patches = self.patchify(images)
        return ops.relu(patches), ops.relu(self.keep_bright(patches))


def main():
    ctypes.CDLL(str(build()))
    mindspore.set_device("CPU")
    # Under NumPy 2, MindSpore's first call with a Python number fails, and only the first.
    with contextlib.suppress(SystemError), contextlib.redirect_stderr(io.StringIO()):
        Tensor(np.zeros(1)) + 1
    mindspore.set_context(mode=mindspore.GRAPH_MODE)

    net = Embedding()
    net.set_inputs(Tensor(shape=[None, 3, 8, 12], dtype=mindspore.float32))
    for batch in (1, 5):
        images = np.random.default_rng(0).normal(size=(batch, 3, 8, 12)).astype(np.float32)
        patches, bright = (y.asnumpy() for y in net(Tensor(images)))
        expected = images.reshape(batch, 3, 2, 4, 3, 4).transpose(0, 2, 4, 1, 3, 5)
        np.testing.assert_array_equal(patches, np.maximum(expected, 0).reshape(batch, 6, 48))
        np.testing.assert_array_equal(bright, patches[patches.max(axis=-1) > 2])
        print(f"{images.shape} -> {patches.shape} -> {bright.shape}")

    try:
        Embedding()(Tensor(np.zeros((1, 3, 8, 10), np.float32)))
    except ValueError as error:
        print("ValueError:", str(error).splitlines()[0])


if __name__ == "__main__":
    main()
