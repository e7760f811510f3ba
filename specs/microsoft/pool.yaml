op: NhwcMaxPool
extends: onnx.MaxPool
doc: The greatest element of each window, in quantized images whose channels come last.
rename: {X: x, Y: y}
attrs:
  storage_order: null
dtypes:
  T: [byte]
inputs:
  x: {layout: NHWC}
cases: null
let:
  out: pooled(spatial, kernel_shape, strides, dilations, pads, auto_pad, ceil_mode)
require:
  - ...
  - check: all(pad < k for pad, k in zip(pads, kernel_shape * 2))
    message: the pads {pads} must be less than the kernel {kernel_shape}
outputs:
  y: {layout: NHWC}
  Indices: null
# Unlike in ONNX, a window may be wider than the padded input.
ensure:
  - >-
    auto_pad in ("SAME_UPPER", "SAME_LOWER") or ceil_mode
    or any(span(k, dilation) > d + pad
           for d, k, dilation, pad in zip(spatial, kernel_shape, dilations, padding(pads)))
    or windows_fit(out, spatial, kernel_shape, strides, dilations, pads)
  - >-
    not ceil_mode or auto_pad != "NOTSET"
    or all((n - 1) * s < before + d for n, s, before, d in zip(out, strides, pads[:len(out)], spatial))
reference:
  wrong:
    - {when: numel(x) == 0, error: crashed, reason: It crashes on an empty input.}
  lenient:
    - {rule: pads cannot go with, reason: The pads are ignored.}
examples:
  - inputs: {x: [1, 112, 112, 64]}
    attrs: {kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1]}
    outputs: {y: [1, 56, 56, 64]}
---
op: MaxpoolWithMask
extends: NhwcMaxPool
doc: The greatest element of each window, among those that a mask lets through.
rename: {x: X, y: Y}
attrs:
  ceil_mode: null
  dilations: null
  storage_order: {type: int, choices: [0, 1], default: 0}
dtypes:
  T: [float32]
inputs:
  X: {layout: null}
  M: {shape: "(_, _, *spatial)", dtype: int32}
let:
  ceil_mode: False
  dilations: fill(1, len(spatial))
outputs:
  Y: {layout: null}
examples:
  - {inputs: {X: [1, 2, 8], M: [1, 1, 8]}, attrs: {kernel_shape: [3]}, outputs: {Y: [1, 2, 6]}}
---
op: QLinearAveragePool
extends: NhwcMaxPool
doc: The mean of each window of a quantized image.
rename: {x: X, y: Y}
attrs:
  dilations: null
  channels_last: {type: bool, default: false}
  count_include_pad: {type: bool, default: false}
inputs:
  X: {shape: null, layout: null}
  x_scale: {dtype: float32}
  x_zero_point: {dtype: T, optional: true}
  y_scale: {dtype: float32}
  y_zero_point: {dtype: T, optional: true}
let:
  dilations: fill(1, len(spatial))
cases:
  - when: channels_last
    inputs: {X: "(N, *spatial, C)"}
  - inputs: {X: "(N, C, *spatial)"}
require:
  - ...
  - per_tensor(x_scale, x_zero_point)
  - per_tensor(y_scale, y_zero_point)
outputs:
  Y: {shape: "(N, *out, C) if channels_last else (N, C, *out)", layout: null}
reference:
  wrong:
    - ...
    - {error: Input data type does not match, reason: Its shape inference needs the zero points.}
    - error: Scale and Zero-point must be a scalar
      reason: It takes no vector of one for a scalar.
sample:
  x_scale.rank: [0]
  x_zero_point.rank: [0]
  y_scale.rank: [0]
  y_zero_point.rank: [0]
examples:
  - inputs: {X: [1, 8, 8, 3], x_scale: [], y_scale: []}
    attrs: {kernel_shape: [2, 2], strides: [2, 2], channels_last: true}
    outputs: {Y: [1, 4, 4, 3]}
---
op: QLinearGlobalAveragePool
doc: The mean of each channel of a quantized image.
attrs:
  channels_last: {type: bool, default: false}
dtypes:
  T: [byte]
inputs:
  X: {dtype: T}
  x_scale: {dtype: float32}
  x_zero_point: {dtype: T}
  y_scale: {dtype: float32}
  y_zero_point: {dtype: T}
cases:
  - when: channels_last
    inputs: {X: "(N, *spatial, C)"}
    outputs: {Y: "(N, *fill(1, len(spatial)), C)"}
  - inputs: {X: "(N, C, *spatial)"}
    outputs: {Y: "(N, C, *fill(1, len(spatial)))"}
require:
  - len(spatial) >= 1
  - per_tensor(x_scale, x_zero_point)
  - per_tensor(y_scale, y_zero_point)
outputs:
  Y: {dtype: T}
examples:
  - inputs: {X: [1, 3, 7, 7], x_scale: [], x_zero_point: [], y_scale: [], y_zero_point: []}
    outputs: {Y: [1, 3, 1, 1]}
