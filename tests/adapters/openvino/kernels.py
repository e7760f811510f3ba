"""The same kernels as in kernels.cc, and the reference kernels of the shipped ops."""

import runpy
from pathlib import Path

import numpy as np

_SHIPPED = runpy.run_path(str(Path(__file__).parents[3] / "specs/openvino/kernels.py"))


def _keep(x):
    places = np.flatnonzero(x[:, 0] >= x[0, 0])
    return x[places], places


KERNELS = {
    "demo.Keep": _keep,
    "demo.Scale": lambda x, times: np.tile(x, times[0]),
    "openvino.Crop": _SHIPPED["crop"],
    "openvino.DepthToSpace": _SHIPPED["depth_to_space"],
    "openvino.PSROIPooling": _SHIPPED["psroi_pooling"],
    "openvino.Resample": _SHIPPED["resample"],
}
