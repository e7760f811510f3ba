op: MatMulNBits
doc: Multiplies by a K by N matrix that is stored in a few bits, with a scale for each block of a column.
attrs:
  K: {type: int, min: 1}
  N: {type: int, min: 1}
  bits: {type: int, choices: [2, 4, 8], default: 4}
  block_size: int
  accuracy_level: {type: int, min: 0, max: 4, default: 0}
  weight_prepacked: {type: int, default: 0}
dtypes:
  T1: [real]
inputs:
  A: {shape: "(*rows, K)", dtype: T1}
  B: {dtype: uint8, doc: If it is empty then so is the product.}
  scales: {dtype: T1}
  zero_points: {dtype: [uint8, real], optional: true}
  g_idx: {shape: (_), dtype: int32, optional: true}
  bias: {shape: (N), dtype: T1, optional: true}
let:
  blocks: ceil_div(K, block_size)
require:
  - is_block_size(block_size)
  - check: numel(B) in (0, N * blocks * block_size * bits // 8)
    message: B {B.shape} does not hold {N} columns of {blocks} blocks
  - check: numel(B) == 0 or scales.shape in ((N, blocks), (N * blocks,))
    message: scales {scales.shape} does not hold {N} columns of {blocks} blocks
outputs:
  Y: (*rows, N)
examples:
  - inputs: {A: [2, 7, 64], B: [6, 2, 16], scales: [12]}
    attrs: {K: 64, N: 6, block_size: 32}
    outputs: {Y: [2, 7, 6]}
