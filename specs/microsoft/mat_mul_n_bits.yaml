op: MatMulNBits
doc: >-
  Multiplies by a K by N matrix that is stored in a few bits, with a scale for each block of a
  column.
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
  B:
    {shape: "(columns, block_count, bytes)", dtype: uint8,
     doc: If it is empty then the product is 0.}
  scales: {dtype: T1}
  zero_points: {dtype: [uint8, real], optional: true}
  g_idx: {shape: (_), dtype: int32, optional: true}
  bias: {shape: (N), dtype: T1, optional: true}
let:
  blocks: ceil_div(K, block_size)
  zeros_per_column: >-
    ceil_div(blocks * bits, 8) if given(zero_points) and zero_points.dtype == uint8 else blocks
require:
  - is_block_size(block_size)
  - columns in (N, 0)
  - block_count in (blocks, 0)
  - bytes in (block_size * bits // 8, 0)
  - check: numel(B) == 0 or scales.shape in ((N, blocks), (N * blocks,))
    message: scales {scales.shape} does not hold {N} columns of {blocks} blocks
  - numel(B) == 0 or not given(zero_points) or numel(zero_points) == N * zeros_per_column
  - numel(B) == 0 or not given(g_idx) or g_idx.shape[0] in (K, blocks * block_size)
outputs:
  Y: (*rows, N)
reference:
  wrong:
    - when: given(zero_points)
      error: zero_points
      reason: It wants them as a vector or as N rows.
  lenient:
    - {rule: accuracy_level must be, reason: It takes any other level for the default.}
sample:
  block_size: [16, 32]
  scales.rank: [1, 2]
  zero_points.rank: [1, 2]
  weight_prepacked: [0]
examples:
  - inputs: {A: [2, 7, 64], B: [6, 2, 16], scales: [12]}
    attrs: {K: 64, N: 6, block_size: 32}
    outputs: {Y: [2, 7, 6]}
