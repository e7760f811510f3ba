op: MatMulBnb4
doc: Multiplies by an N by K matrix of 4-bit floats, with a scale for each block of its elements.
attrs:
  K: {type: int, min: 1}
  N: {type: int, min: 1}
  block_size: {type: int, choices: [16, 32, 64, 128, 256, 512, 1024, 2048, 4096]}
  quant_type: {type: int, choices: [0, 1], doc: FP4 or NF4.}
  transB: {type: bool, default: true}
  training_mode: {type: bool, default: false}
dtypes:
  T1: [real]
inputs:
  A: {shape: "(*rows, K if transB else N)", dtype: T1}
  B: {dtype: uint8}
  absmax: {dtype: T1}
require:
  - numel(B) >= ceil_div(N * K, 2)
  - numel(absmax) >= ceil_div(N * K, block_size)
outputs:
  Y: (*rows, N if transB else K)
sample:
  B.rank: [1]
  absmax.rank: [1]
examples:
  - inputs: {A: [7, 16], B: [32], absmax: [4]}
    attrs: {K: 16, N: 4, block_size: 16, quant_type: 1}
    outputs: {Y: [7, 4]}
---
op: MatMulFpQ4
doc: Multiplies by a matrix of 4-bit integers, whose blocks are packed into bytes with their scales.
attrs:
  blk_quant_type: {type: int, choices: [0, 1, 2], default: 1}
inputs:
  A: {shape: "(*rows, K)", dtype: float32}
  B: {shape: (size), dtype: uint8}
  B_shape: {shape: (2), dtype: int64, values: {min: 1}}
let:
  column: ceil_div(K, 32) * (20 if blk_quant_type == 0 else 21)
require:
  - B_shape.value[0] == K
  - size == B_shape.value[1] * column
outputs:
  Y: (*rows, B_shape.value[1])
examples:
  - {inputs: {A: [7, 32], B: [63], B_shape: {value: [32, 3]}}, outputs: {Y: [7, 3]}}
