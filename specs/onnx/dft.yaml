op: DFT
since: 17
doc: The Fourier transform along one axis. The last dim holds the real and imaginary parts.
attrs:
  axis: {type: int, default: 1}
  inverse: {type: bool, default: false}
  onesided: {type: bool, default: false}
dtypes:
  T1: [ieee, bfloat16]
inputs:
  input: {shape: "(*dims, parts)", dtype: T1}
  dft_length: {dtype: index_type, values: {min: 1}, optional: true}
let:
  along: axis_index(axis, len(dims) + 1)
  length: >-
    dft_length.value[0] if given(dft_length)
    else 2 * (dims[along] - 1) if onesided and inverse else dims[along]
require:
  - 1 <= parts <= 2
  - scalar_if_given(dft_length)
  - {check: along < len(dims), message: the last axis is not one of the signal}
  - length >= 1
cases:
  - when: onesided and inverse
    require: [parts == 2]
    outputs: {output: "(*put(dims, along, length), 1)"}
  - when: onesided
    require: [parts == 1]
    outputs: {output: "(*put(dims, along, length // 2 + 1), 2)"}
  - outputs: {output: "(*put(dims, along, length), 2)"}
outputs:
  output: {dtype: T1}
examples:
  - {inputs: {input: [2, 7, 1]}, attrs: {onesided: true}, outputs: {output: [2, 4, 2]}}
  - inputs: {input: [2, 4, 2]}
    attrs: {onesided: true, inverse: true}
    outputs: {output: [2, 6, 1]}
---
since: 20
attrs:
  axis: null
inputs:
  axis: {dtype: int64, optional: true}
let:
  along: axis_index(axis.value[0] if given(axis) else -2, len(dims) + 1)
require:
  - ...
  - scalar_if_given(axis)
examples:
  - inputs: {input: [2, 5, 7, 1], dft_length: {shape: [], value: [8]}}
    outputs: {output: [2, 5, 8, 2]}
