"""Small numpy kernels for the ops of this folder. They move real data, and share no formula with
the specs: a shape is whatever the data ends up in."""

import numpy as np


def _channels_first(image, layout):
    if image.ndim != 4:
        raise ValueError("an image has four dims")
    return image.transpose(0, 3, 1, 2) if layout == "NHWC" else image


def _in_layout(image, layout):
    return image.transpose(0, 2, 3, 1) if layout == "NHWC" else image


def depth_to_space(x, *, block_size, layout):
    x = _channels_first(x, layout)
    if block_size < 1:
        raise ValueError("a block has at least one element")
    pieces = np.split(x, block_size * block_size, axis=1)
    y = pieces[0].repeat(block_size, axis=2).repeat(block_size, axis=3)
    for piece, (row, column) in zip(pieces, np.ndindex(block_size, block_size), strict=True):
        y[:, :, row::block_size, column::block_size] = piece
    return _in_layout(y, layout)


def crop(data, reference, *, axis, offset):
    if any(start < 0 for start in offset):
        raise ValueError("an offset is not negative")
    axes = list(zip(range(data.ndim), data.shape, reference.shape, strict=True))
    first = axes[axis][0]
    for i, (cut_axis, size, wanted) in enumerate(axes[first:]):
        start = offset[i] if len(offset) > 1 else sum(offset)
        if start + wanted > size:
            raise ValueError("the crop leaves the data")
        data = np.moveaxis(np.moveaxis(data, cut_axis, 0)[start : start + wanted], 0, cut_axis)
    return data


def resample(data, target, *, fw, layout, factor=None, height=None, width=None, **_):
    """Takes the nearest neighbour."""
    data = _channels_first(data, layout)
    if any(number < 0 for number in (factor, height, width) if number is not None):
        raise ValueError("a size is not negative")
    if fw == "tf":
        if target.ndim != 1 or (target < 0).any():
            raise ValueError("the target holds a height and a width")
        sizes = [int(size) for size in target]
    elif target is not None:
        sizes = _channels_first(target, layout).shape[2:]
    elif height is not None and width is not None:
        sizes = height, width
    else:
        sizes = [int(size * factor) for size in data.shape[2:]]
    for axis, size in zip((2, 3), sizes, strict=True):
        if data.shape[axis] == 0:
            # With nothing to copy, the result is blank.
            data = np.insert(data, 0, np.zeros((), data.dtype), axis=axis)
        data = data.take(np.linspace(0, data.shape[axis], size, False).astype(int), axis=axis)
    return _in_layout(data, layout)


def psroi_pooling(
    data,
    rois,
    *,
    output_dim,
    group_size,
    spatial_scale,
    spatial_bins_x,
    spatial_bins_y,
    layout,
    **_,
):
    """Each bin takes the middle pixel of its part of the region, from a channel of its own."""
    data = _channels_first(data, layout)
    if min(output_dim, group_size, spatial_bins_x, spatial_bins_y) < 1 or rois.ndim != 2:
        raise ValueError("there must be bins, and one region in each row")
    bins = np.zeros((output_dim, group_size, group_size), data.dtype)
    pooled = np.repeat(bins[None], len(rois), axis=0)
    for roi, grid in zip(rois, pooled, strict=True):
        if data.size == 0 or len(roi) < 5 or rois.dtype.kind not in "iuf":
            continue
        image = data[int(roi[0]) % len(data)]
        left, top, right, bottom = roi[1:5].astype(float) * spatial_scale
        for channel, (c, row, column) in enumerate(np.ndindex(grid.shape)):
            y = top + (row + 0.5) * (bottom - top) / group_size
            x = left + (column + 0.5) * (right - left) / group_size
            at = np.ravel_multi_index((channel, int(y), int(x)), image.shape, mode="clip")
            grid[c, row, column] = image.flat[at]
    return _in_layout(pooled, layout)
