op: Resize
since: 10
doc: Interpolates a tensor to given sizes, or by given scales.
attrs:
  mode: {type: str, choices: [nearest, linear], default: nearest}
dtypes:
  T1: [basic, bfloat16 since 13]
inputs:
  X: {shape: "(*dims,)", dtype: T1}
  scales: {shape: "(len(dims),)", dtype: float32}
require:
  - all(scale > 0 for scale in scales.value)
outputs:
  Y: (scaled(d, f32(scale)) for d, scale in zip(dims, scales.value))
reference:
  wrong:
    - {when: len(dims) == 0, reason: onnxruntime takes empty scales for none.}
  lenient:
    - {rule: its rank must be 1, reason: onnxruntime reads the scales flat.}
examples:
  - {inputs: {X: [1, 1, 5, 5], scales: {value: [1, 1, 0.75, 1.5]}}, outputs: {Y: [1, 1, 3, 7]}}
  - {inputs: {X: [10], scales: {value: [0.7]}}, outputs: {Y: [7]}}
---
since: 11
attrs:
  coordinate_transformation_mode:
    type: str
    choices:
      [half_pixel, pytorch_half_pixel, align_corners, asymmetric, tf_half_pixel_for_nn,
       tf_crop_and_resize]
    default: half_pixel
  cubic_coeff_a: {type: float, default: -0.75}
  exclude_outside: {type: bool, default: false}
  extrapolation_value: {type: float, default: 0.0}
  mode: {type: str, choices: [nearest, linear, cubic], default: nearest}
  nearest_mode:
    type: str
    choices: [round_prefer_floor, round_prefer_ceil, floor, ceil]
    default: round_prefer_floor
  antialias: {type: bool, default: false, since: 18}
  axes: {type: ints, min: -len(dims), max: len(dims) - 1, optional: true, since: 18}
inputs:
  X: {shape: "(*dims,)", dtype: T1}
  roi: {dtype: ieee}
  scales: {shape: "(_,)", dtype: float32}
  sizes: {shape: "(_,)", dtype: int64, values: {min: 0}, optional: true}
let:
  chosen: (dims[axis] for axis in axes) if given(axes) else dims
  crops: coordinate_transformation_mode == "tf_crop_and_resize"
require:
  - {check: has_elements(scales) != given(sizes), message: give either scales or sizes}
  - check: not crops or has_elements(roi) and roi.shape == (2 * len(chosen),)
    message: cropping needs a roi with a start and an end for each axis
  - not antialias or mode != "nearest"
cases:
  - when: not given(sizes) and has_elements(scales)
    inputs: {scales: "(len(chosen),)"}
    require:
      - all(scale > 0 for scale in scales.value)
      - {check: all(e >= 0 for e in extents), message: the roi ends before it starts}
    let:
      extents: >-
        (end - start for start, end in zip(roi.value[:len(chosen)], roi.value[len(chosen):]))
        if crops and has_elements(roi) else fill(1.0, numel(scales))
      new: (floor(d * (e * f32(scale))) for d, e, scale in zip(chosen, extents, scales.value))
  - when: given(sizes)
    inputs: {sizes: "(len(chosen),)"}
    let: {new: sizes.value}
    require:
      - check: all(d > 0 or size == 0 for d, size in zip(chosen, new))
        message: an empty axis cannot grow
outputs:
  Y: new
reference:
  wrong:
    - {when: crops and not given(sizes), reason: Both kernels leave the roi out of the size.}
    - {when: given(sizes) and 0 in new, reason: onnxruntime refuses a scale of 0.}
    - {when: len(new) == 0, reason: onnxruntime takes empty sizes for none.}
  lenient:
    - rule: cropping needs a roi
      when: has_elements(roi) and numel(roi) == 2 * len(chosen)
      reason: Both kernels read the roi flat.
    - {rule: the roi ends before, reason: Both kernels leave the roi out of the size.}
    - {rule: sizes.value must be at least 0, reason: A kept aspect ratio can hide a negative size.}
examples:
  - inputs: {X: [1, 1, 5, 5], roi: [0], scales: {value: [1, 1, 0.75, 1.5]}}
    outputs: {Y: [1, 1, 3, 7]}
  - {inputs: {X: [4, 4], roi: [0], scales: [0], sizes: {value: [3, 9]}}, outputs: {Y: [3, 9]}}
---
since: 13
attrs:
  coordinate_transformation_mode:
    choices: [half_pixel, pytorch_half_pixel, align_corners, asymmetric, tf_crop_and_resize]
inputs:
  roi: {optional: true}
  scales: {optional: true}
reference:
  wrong:
    - ...
    - when: given(sizes) and given(scales) and numel(scales) == 0
      reason: onnxruntime sees that scales is empty only if it is a constant.
examples:
  # The float32 nearest to 0.7 is a little less than it.
  - {inputs: {X: [10], scales: {value: [0.7]}}, outputs: {Y: [6]}}
  - {inputs: {X: [10]}, error: either scales or sizes}
---
since: 18
attrs:
  keep_aspect_ratio_policy:
    {type: str, choices: [stretch, not_larger, not_smaller], default: stretch}
let:
  fitted: >-
    new if not given(sizes) or keep_aspect_ratio_policy == "stretch"
    else (min(rescaled(d, chosen, new)) for d in chosen) if keep_aspect_ratio_policy == "not_larger"
    else (max(rescaled(d, chosen, new)) for d in chosen)
require:
  - ...
  - check: not given(sizes) or keep_aspect_ratio_policy == "stretch" or 0 not in chosen
    message: an empty axis has no aspect ratio to keep
outputs:
  Y: put(dims, axes, fitted) if given(axes) else fitted
reference:
  wrong:
    - ...
    - when: keep_aspect_ratio_policy != "stretch" and given(axes) and any(a < 0 for a in axes)
      reason: onnxruntime leaves the size of a negative axis as it is.
  lenient:
    - ...
    - {rule: does not match, when: given(axes) and len(axes) == 0, reason: It means all axes.}
examples:
  - inputs: {X: [1, 3, 20, 30], sizes: {value: [7, 8]}}
    attrs: {axes: [2, 3], keep_aspect_ratio_policy: not_smaller}
    outputs: {Y: [1, 3, 7, 11]}
  - inputs: {X: [0, 3], sizes: {value: [0, 2]}}
    attrs: {keep_aspect_ratio_policy: not_larger}
    error: no aspect ratio
---
since: 19
attrs:
  coordinate_transformation_mode:
    choices:
      [half_pixel, half_pixel_symmetric, pytorch_half_pixel, align_corners, asymmetric,
       tf_crop_and_resize]
