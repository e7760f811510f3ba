op: [Softmax, LogSoftmax, Hardmax]
doc: Turns the scores along an axis into shares of 1, their logarithms, or a mark on the greatest.
attrs:
  axis: {type: int, default: 1, min: -input.rank, max: input.rank - 1}
dtypes:
  T: [ieee, bfloat16 since 13]
inputs:
  input: {dtype: T}
outputs:
  output: input.shape
examples:
  - {inputs: {input: [2, 3]}, outputs: {output: [2, 3]}}
  - {inputs: {input: [3]}, error: axis}
---
# ONNX allows a negative axis from here on. Exporters wrote one earlier, and runtimes take it.
since: 11
---
since: 13
attrs:
  axis: {default: -1}
examples:
  - {inputs: {input: [3]}, outputs: {output: [3]}}
