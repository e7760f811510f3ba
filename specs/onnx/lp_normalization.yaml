op: LpNormalization
doc: Divides by the p-norm along an axis.
attrs:
  axis: {type: int, min: -len(dims), max: len(dims) - 1, default: -1}
  p: {type: int, choices: [1, 2], default: 2}
dtypes:
  T: [ieee, bfloat16 since 22]
inputs:
  input: {shape: "(*dims,)", dtype: T}
outputs:
  output: dims
examples:
  - {inputs: {input: [2, 3]}, attrs: {axis: 0, p: 1}, outputs: {output: [2, 3]}}
