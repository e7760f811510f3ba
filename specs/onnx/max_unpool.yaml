op: MaxUnpool
since: 9
doc: Puts the maxima that MaxPool found back in their places, with zeros between them.
attrs:
  kernel_shape: {type: ints, len: len(spatial), min: 1}
  pads: {type: ints, len: 2 * len(spatial), min: 0, default: 0}
  strides: {type: ints, len: len(spatial), min: 1, default: 1}
dtypes:
  T1: [ieee, bfloat16 since 22]
inputs:
  X: {shape: "(N, C, *spatial)", dtype: T1}
  I: {shape: "(N, C, *spatial)", dtype: int64, values: {min: 0, max: N * C * prod(out) - 1}}
  output_shape: {shape: "(2 + len(spatial),)", dtype: int64, values: {min: 0}, optional: true}
require:
  - len(spatial) >= 1
  - not given(output_shape) or output_shape.value[:2] == (N, C)
  - {check: all(d >= 1 for d in out), message: "the output would be {out}, with the pads {pads}"}
let:
  unpooled: >-
    ((d - 1) * s + k - pad for d, s, k, pad in zip(spatial, strides, kernel_shape, padding(pads)))
  out: output_shape.value[2:] if given(output_shape) else unpooled
outputs:
  output: (N, C, *out)
reference:
  wrong:
    - when: given(output_shape)
      error: is not positive
      reason: onnxruntime checks the pads, which output_shape overrides.
examples:
  - inputs: {X: [1, 1, 2, 2], I: [1, 1, 2, 2]}
    attrs: {kernel_shape: [2, 2], strides: [2, 2]}
    outputs: {output: [1, 1, 4, 4]}
  - inputs: {X: [1, 1, 2], I: [1, 1, 2], output_shape: {value: [1, 1, 5]}}
    attrs: {kernel_shape: [2], strides: [2]}
    outputs: {output: [1, 1, 5]}
