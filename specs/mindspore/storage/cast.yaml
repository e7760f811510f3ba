op: Cast
extends: onnx.Cast@6
rename: {to: dtype}
doc: Converts each element to another dtype.
attrs:
  dtype: {choices: [all]}
dtypes:
  T1: [all]
outputs:
  output: {value: null, value_range: null}
examples:
  - {inputs: {input: [2, null]}, attrs: {dtype: int8}, outputs: {output: {shape: [2, null], dtype: int8}}}
---
op: TypeAs
doc: Converts each element to the dtype of another tensor.
inputs:
  input: {dtype: all}
  other: {dtype: all}
outputs:
  output: {shape: input.shape, dtype: other.dtype}
reference: none
