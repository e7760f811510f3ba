op: MaxPool
doc: The greatest element of each window, and where it is.
attrs:
  auto_pad: {type: str, choices: [NOTSET, SAME_UPPER, SAME_LOWER, VALID], default: NOTSET}
  ceil_mode: {type: bool, default: false, since: 10}
  dilations: {type: ints, len: len(spatial), min: 1, default: 1, since: 10}
  kernel_shape: {type: ints, len: len(spatial), min: 1}
  pads: {type: ints, len: 2 * len(spatial), min: 0, default: 0}
  storage_order: {type: int, choices: [0, 1], default: 0, since: 8}
  strides: {type: ints, len: len(spatial), min: 1, default: 1}
dtypes:
  T: [ieee, int8 since 12, uint8 since 12, bfloat16 since 22]
inputs:
  X: {shape: "(N, C, *spatial)", dtype: T}
require:
  - len(spatial) >= 1
  - {check: N == 0 or all(d >= 1 for d in spatial), message: "the image {spatial} is empty"}
  - check: auto_pad == "NOTSET" or all(pad == 0 for pad in pads)
    message: pads cannot go with auto_pad
  - check: all(d >= 0 for d in out)
    message: the kernel {kernel_shape} does not fit in {spatial}
cases:
  - when: auto_pad in ("SAME_UPPER", "SAME_LOWER")
    let:
      out: (ceil_div(d, s) for d, s in zip(spatial, strides))
  - let:
      # With ceil_mode the last window may overhang the end, but none starts in the padding there.
      overhang: >-
        (min(after + s, span(k, dilation)) - 1
         for after, s, k, dilation in zip(pads[len(spatial):], strides, kernel_shape, dilations))
      reach: (*pads[:len(spatial)], *overhang) if ceil_mode and auto_pad == "NOTSET" else pads
      out: window_counts(spatial, kernel_shape, strides, dilations, reach)
outputs:
  Y: (N, C, *out)
ensure:
  - >-
    auto_pad in ("SAME_UPPER", "SAME_LOWER") or ceil_mode
    or windows_fit(out, spatial, kernel_shape, strides, dilations, pads)
  - >-
    not ceil_mode or auto_pad != "NOTSET"
    or all((n - 1) * s < before + d for n, s, before, d in zip(out, strides, pads[:len(out)], spatial))
reference:
  wrong:
    - when: any(pad >= k > 0 for pad, k in zip(pads, kernel_shape * 2))
      reason: onnxruntime refuses padding as wide as the kernel.
    - when: 0 in out
      reason: onnxruntime counts one window where none fits.
    - when: auto_pad == "VALID" and ceil_mode
      reason: onnxruntime rounds up, although VALID has one formula for both modes.
    - when: auto_pad in ("SAME_UPPER", "SAME_LOWER") and max(dilations) > 1
      reason: onnxruntime pads for the kernel before it is dilated.
    - when: auto_pad == "SAME_LOWER" and any(s > k for s, k in zip(strides, kernel_shape))
      reason: onnxruntime refuses the negative padding, and the evaluator can lose a window to it.
    - when: T == bfloat16 or C == 0 or len(spatial) > 3
      reason: Only the evaluator runs these, and its MaxPool misplaces the padding.
  lenient:
    - {rule: pads cannot go with, reason: The pads are ignored.}
sample:
  # At this opset only the evaluator runs float64.
  X.dtype: [float16, float32]
---
since: 8
sample: null
outputs:
  Indices: {shape: "(N, C, *out)", dtype: int64, optional: true}
examples:
  - inputs: {X: [1, 64, 112, 112]}
    attrs: {kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1]}
    outputs: {Y: [1, 64, 56, 56]}
  - inputs: {X: [1, 2, 5, 6]}
    attrs: {kernel_shape: [3, 3], strides: [3, 3], pads: [1, 1, 1, 1], ceil_mode: true}
    outputs: {Y: [1, 2, 2, 3]}
  - inputs: {X: [1, 2, 5]}
    attrs: {kernel_shape: [3], strides: [3], dilations: [3]}
    outputs: {Y: [1, 2, 0]}
---
op: AveragePool
extends: MaxPool
since: 7
doc: The mean of each window.
attrs:
  count_include_pad: {type: bool, default: false}
  dilations: null
  storage_order: null
dtypes:
  T: [ieee, bfloat16 since 22]
let:
  dilations: fill(1, len(spatial))
outputs:
  Indices: null
examples:
  - inputs: {X: [1, 1, 5, 4]}
    attrs: {kernel_shape: [3, 3], strides: [2, 2], auto_pad: SAME_LOWER}
    outputs: {Y: [1, 1, 3, 2]}
---
op: LpPool
extends: AveragePool
since: 2
doc: The p-norm of each window.
attrs:
  ceil_mode: null
  count_include_pad: null
  p: {type: int, min: 1, default: 2}
let:
  ceil_mode: False
reference:
  lenient:
    - ...
    - {rule: p must be at least, when: p < 1, reason: The kernels raise to any power.}
examples:
  - {inputs: {X: [1, 3, 32]}, attrs: {kernel_shape: [2], p: 3}, outputs: {Y: [1, 3, 31]}}
---
# Only the wording of the standard changed.
op: [AveragePool, LpPool]
since: 11
---
op: LpPool
since: 18
attrs:
  ceil_mode: {type: bool, default: false}
  dilations: {type: ints, len: len(spatial), min: 1, default: 1}
let: null
examples:
  - inputs: {X: [1, 1, 8]}
    attrs: {kernel_shape: [2], dilations: [2], strides: [2], ceil_mode: true}
    outputs: {Y: [1, 1, 4]}
---
op: AveragePool
since: 19
attrs:
  dilations: {type: ints, len: len(spatial), min: 1, default: 1}
let: null
examples:
  - {inputs: {X: [1, 1, 4]}, attrs: {kernel_shape: [2], dilations: [2]}, outputs: {Y: [1, 1, 2]}}
