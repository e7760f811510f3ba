op: LRN
doc: Damps each element by the squares of its neighbours across `size` channels.
attrs:
  alpha: {type: float, default: 0.0001}
  beta: {type: float, default: 0.75}
  bias: {type: float, default: 1.0}
  size: {type: int, min: 1}
dtypes:
  T: [ieee, bfloat16 since 13]
inputs:
  X: {shape: "(N, C, *spatial)", dtype: T}
outputs:
  Y: (N, C, *spatial)
examples:
  - {inputs: {X: [1, 96, 55, 55]}, attrs: {size: 5}, outputs: {Y: [1, 96, 55, 55]}}
