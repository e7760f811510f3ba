op: ConvTransposeWithDynamicPads
extends: onnx.ConvTranspose
doc: ConvTranspose, with its pads in a tensor.
attrs: {pads: null, output_shape: null}
dtypes:
  T: [ieee]
inputs:
  X: {}
  W: {}
  Pads: {shape: (2 * len(spatial)), dtype: int64, values: {min: 0}, optional: true}
  B: {}
let:
  pads: Pads.value if given(Pads) else fill(0, 2 * len(spatial))
  whole: >-
    ((d - 1) * s + span(k, dilation) + extra for d, s, k, dilation, extra
     in zip(spatial, strides, kernel, dilations, output_padding))
cases:
  - when: auto_pad in ("SAME_UPPER", "SAME_LOWER")
    let:
      out: (min(d * s, most) for d, s, most in zip(spatial, strides, whole))
  - let:
      out: (d - pad for d, pad in zip(whole, padding(pads)))
require:
  - given(Pads)
  - len(spatial) >= 1
  - len(filter) == len(spatial)
  - all(k >= 1 for k in kernel)
  - all(d >= 1 for d in spatial)
  - check: all(p < max(s, d) for p, s, d in zip(output_padding, strides, dilations))
    message: output_padding {output_padding} must be less than the stride or the dilation
  - {check: all(d >= 1 for d in out), message: "the pads {pads} leave nothing of the output"}
reference:
  wrong:
    - error: inconsistent with input
      reason: It wants output_padding below the stride, whatever the dilation.
  lenient:
    - {rule: but it is (), reason: An empty list stands for none.}
    - {rule: d >= 1 for d in spatial, reason: It may spread an empty image.}
examples:
  - inputs: {X: [1, 4, 3, 3], W: [4, 3, 3, 3], Pads: {value: [1, 1, 1, 1]}}
    attrs: {strides: [2, 2]}
    outputs: {Y: [1, 3, 5, 5]}
