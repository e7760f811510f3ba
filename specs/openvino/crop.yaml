op: Crop
doc: Cuts the dims from an axis on down to those of a reference.
attrs:
  axis: {type: int, default: 2, doc: The first dim to cut.}
  offset:
    type: ints
    min: 0
    default: []
    doc: Where each cut starts. None is 0, and one serves every dim; spare ones are ignored.
inputs:
  data: (*dims,)
  reference: (*sizes,)
let:
  first: axis_index(axis, len(dims))
  axes: range(first, len(dims))
  cut: sizes[first:]
  starts: >-
    offset[:len(axes)] if len(offset) > 1
    else fill(offset[0] if len(offset) == 1 else 0, len(axes))
require:
  - len(sizes) == len(dims)
  - check: len(offset) <= 1 or len(offset) >= len(axes)
    message: the offset {offset} is too short for the axes {axes}
  - check: all(start + size <= d for start, size, d in zip(starts, cut, dims[first:]))
    message: a crop of {cut} at offset {starts} is out of bounds for {dims}
outputs:
  y: (*dims[:first], *cut)
export:
  attrs:
    axis: axes
    offset: starts
    dim: cut
ensure:
  - all(size <= d for size, d in zip(y.shape, dims))
reference: kernels:crop
examples:
  - inputs: {data: [1, 2, 500, 500], reference: [1, 2, 256, 256]}
    attrs: {axis: 2, offset: [0, 0]}
    outputs: {y: [1, 2, 256, 256]}
    exported: {axis: [2, 3], offset: [0, 0], dim: [256, 256]}
  - inputs: {data: [1, 2, 500, 500], reference: [1, 2, 256, 256]}
    attrs: {axis: -1, offset: [0, 0]}
    outputs: {y: [1, 2, 500, 256]}
    exported: {axis: [3], offset: [0], dim: [256]}
  - inputs: {data: [1, 2, 500, 500], reference: [1, 2, 256, 256]}
    attrs: {axis: 2, offset: [244]}
    outputs: {y: [1, 2, 256, 256]}
    exported: {axis: [2, 3], offset: [244, 244], dim: [256, 256]}
  - inputs: {data: [1, 2, 500, 500], reference: [1, 2, 256, 256]}
    attrs: {axis: 2, offset: [245]}
    error: out of bounds
  - inputs: {data: [1, 2, 500, 500], reference: [1, 2, 256, 256]}
    attrs: {axis: 1, offset: [0, 0]}
    error: too short
