op: Conv
doc: Slides M filters over the spatial dims, each over one group of the channels.
attrs:
  auto_pad: {type: str, choices: [NOTSET, SAME_UPPER, SAME_LOWER, VALID], default: NOTSET}
  dilations: {type: ints, len: len(spatial), min: 1, default: 1}
  group: {type: int, min: 1, default: 1}
  kernel_shape: {type: ints, optional: true}
  pads: {type: ints, len: 2 * len(spatial), min: 0, default: 0}
  strides: {type: ints, len: len(spatial), min: 1, default: 1}
dtypes:
  T: [ieee, bfloat16 since 22]
inputs:
  X: {shape: "(N, C * group, *spatial)", dtype: T}
  W: {shape: "(M, C, *filter)", dtype: T}
  B: {shape: "(M,)", dtype: T, optional: true}
let:
  kernel: same(filter, kernel_shape) if given(kernel_shape) else filter
  out: >-
    (ceil_div(d, s) for d, s in zip(spatial, strides)) if auto_pad in ("SAME_UPPER", "SAME_LOWER")
    else window_counts(spatial, kernel, strides, dilations, pads)
require:
  - len(spatial) >= 1
  - len(filter) == len(spatial)
  - all(k >= 1 for k in kernel)
  - {check: M % group == 0, message: "{M} filters are not divisible into {group} groups"}
  - {check: auto_pad == "NOTSET" or not given(pads), message: pads cannot go with auto_pad}
  - {check: all(d >= 1 for d in out), message: "the kernel {kernel} does not fit in {spatial}"}
outputs:
  Y: (N, M, *out)
ensure:
  - >-
    auto_pad in ("SAME_UPPER", "SAME_LOWER")
    or windows_fit(out, spatial, kernel, strides, dilations, pads)
reference:
  lenient:
    - {rule: does not fit, when: 0 in out, reason: The evaluator makes an empty image.}
examples:
  - inputs: {X: [1, 3, 224, 224], W: [64, 3, 7, 7]}
    attrs: {strides: [2, 2], pads: [3, 3, 3, 3]}
    outputs: {Y: [1, 64, 112, 112]}
  - inputs: {X: [1, 4, 7], W: [6, 2, 3], B: [6]}
    attrs: {group: 2, auto_pad: SAME_UPPER, dilations: [3], strides: [2]}
    outputs: {Y: [1, 6, 4]}
  - {inputs: {X: [1, 4, 7], W: [3, 2, 3]}, attrs: {group: 2}, error: not divisible into 2 groups}
  - {inputs: {X: [1, 3, 13, 28], W: [8, 3, 14, 14]}, attrs: {strides: [14, 14]}, error: does not fit}
---
op: ConvInteger
extends: Conv
since: 10
doc: Convolves 8-bit integers, less their zero points, into 32-bit sums.
rename: {X: x, W: w, Y: y}
dtypes: {T: null, T1: [int8, uint8], T2: [int8, uint8]}
inputs:
  B: null
  x: {dtype: T1}
  w: {dtype: T2}
  x_zero_point: {dtype: T1, optional: true}
  w_zero_point: {dtype: T2, optional: true}
require:
  - ...
  - scalar_if_given(x_zero_point)
  - per_channel(w_zero_point, M)
outputs:
  y: {dtype: int32}
reference:
  wrong:
    - when: len(spatial) != 2 and given(w_zero_point) and w_zero_point.rank == 1
      reason: The evaluator lines up a zero point for each filter with 4 dims only.
examples:
  - inputs: {x: [1, 1, 3, 3], w: [2, 1, 2, 2], x_zero_point: [], w_zero_point: [2]}
    outputs: {y: {shape: [1, 2, 2, 2], dtype: int32}}
---
op: QLinearConv
extends: ConvInteger
since: 10
doc: Convolves quantized tensors, and quantizes the result.
dtypes:
  T3: [int8, uint8]
inputs:
  x: {dtype: T1}
  x_scale: {dtype: float32}
  x_zero_point: {optional: false}
  w: {dtype: T2}
  w_scale: {dtype: float32}
  w_zero_point: {optional: false}
  y_scale: {dtype: float32}
  y_zero_point: {dtype: T3}
  B: {shape: "(M,)", dtype: int32, optional: true}
require:
  - ...
  - is_scalar(x_scale) and is_scalar(y_scale) and is_scalar(y_zero_point)
  - per_channel(w_scale, M)
outputs:
  y: {dtype: T3}
reference:
  wrong:
    - when: (len(spatial) != 2 or M == 0) and (numel(w_scale) != 1 or numel(w_zero_point) != 1)
      reason: The evaluator lines up a scale for each filter with 4 dims only.
examples:
  - inputs:
      x: [1, 1, 7, 7]
      x_scale: []
      x_zero_point: []
      w: [2, 1, 3, 3]
      w_scale: [2]
      w_zero_point: [2]
      y_scale: []
      y_zero_point: {shape: [], dtype: int8}
    outputs: {y: {shape: [1, 2, 5, 5], dtype: int8}}
