op: ConvTranspose
doc: Spreads each element over a window of the output, undoing the change of shape of a Conv.
attrs:
  auto_pad: {type: str, choices: [NOTSET, SAME_UPPER, SAME_LOWER, VALID], default: NOTSET}
  dilations: {type: ints, len: len(spatial), min: 1, default: 1}
  group: {type: int, min: 1, default: 1}
  kernel_shape: {type: ints, optional: true}
  output_padding: {type: ints, len: len(spatial), min: 0, default: 0}
  output_shape: {type: ints, len: len(spatial), min: 1, optional: true}
  pads: {type: ints, len: 2 * len(spatial), min: 0, default: 0}
  strides: {type: ints, len: len(spatial), min: 1, default: 1}
dtypes:
  T: [ieee, bfloat16 since 22]
inputs:
  X: {shape: "(N, C * group, *spatial)", dtype: T}
  W: {shape: "(C * group, M, *filter)", dtype: T}
  B: {shape: "(M * group,)", dtype: T, optional: true}
let:
  kernel: same(filter, kernel_shape) if given(kernel_shape) else filter
require:
  - len(spatial) >= 1
  - len(filter) == len(spatial)
  - all(k >= 1 for k in kernel)
  - check: all(p < max(s, d) for p, s, d in zip(output_padding, strides, dilations))
    message: output_padding {output_padding} must be less than the stride or the dilation
  - {check: auto_pad == "NOTSET" or not given(pads), message: pads cannot go with auto_pad}
cases:
  - when: given(output_shape)
    let: {out: output_shape}
  - when: auto_pad in ("SAME_UPPER", "SAME_LOWER")
    let:
      out: (d * s for d, s in zip(spatial, strides))
  - let:
      out: >-
        ((d - 1) * s + span(k, dilation) + extra - pad for d, s, k, dilation, extra, pad
         in zip(spatial, strides, kernel, dilations, output_padding, padding(pads)))
    require:
      - {check: all(d >= 1 for d in out), message: "the pads {pads} leave nothing of the output"}
outputs:
  Y: (N, M * group, *out)
reference:
  wrong:
    - when: >-
        auto_pad in ("SAME_UPPER", "SAME_LOWER")
        and any(s > span(k, d) for s, k, d in zip(strides, kernel, dilations))
      reason: onnxruntime stops at the end of the last window, short of a whole stride.
    - {when: 0 in out, reason: "Of an empty image, only the evaluator makes another, and not always."}
    - {when: 0 in spatial, error: crashed, reason: onnxruntime reads outside an empty image.}
examples:
  - inputs: {X: [1, 4, 3, 3], W: [4, 3, 3, 3]}
    attrs: {group: 2, strides: [2, 2], pads: [1, 1, 1, 1], output_padding: [1, 0]}
    outputs: {Y: [1, 6, 6, 5]}
  - inputs: {X: [1, 2, 5], W: [2, 3, 4]}
    attrs: {auto_pad: SAME_UPPER, strides: [3], output_padding: [2]}
    outputs: {Y: [1, 3, 15]}
  - inputs: {X: [1, 2, 5], W: [2, 3, 4]}
    attrs: {output_padding: [1]}
    error: less than the stride
