"""A small numpy kernel for ROIPooling, which MindSpore has none of for the CPU."""

import numpy as np


def roi_pooling(features, rois, *, pooled_h, pooled_w, scale):
    """Each bin takes the pixel in the middle of its part of the region, with all its channels."""
    if min(pooled_h, pooled_w) < 1 or rois.ndim != 2:
        raise ValueError("there must be bins, and one region in each row")
    # A blank border gives an empty image, and a region outside it, something to read.
    pixels = features.transpose(0, 2, 3, 1)
    for axis in range(3):
        pixels = np.insert(pixels, pixels.shape[axis], np.zeros((), pixels.dtype), axis=axis)
    boxes = np.zeros((len(rois), 5))
    if rois.dtype.kind in "iuf":
        boxes[:, : rois.shape[1]] = rois[:, :5]
    left, top, right, bottom = boxes[:, 1:].T * scale
    rows = np.linspace(top, bottom, 2 * pooled_h + 1, axis=1)[:, 1::2, None]
    columns = np.linspace(left, right, 2 * pooled_w + 1, axis=1)[:, None, 1::2]
    places = (boxes[:, :1, None], rows, columns)
    limits = zip(places, pixels.shape, strict=False)
    return pixels[tuple(place.clip(0, size - 1).astype(int) for place, size in limits)]
