op: GatherBlockQuantized
doc: Picks slices of a table that is quantized in blocks, and turns them into floats.
attrs:
  gather_axis: {type: int, default: 0, min: -len(dims), max: len(dims) - 1}
  quantize_axis: {type: int, default: 1, min: -len(dims), max: len(dims) - 1}
  block_size: {type: int, default: 128, doc: With 0 the whole axis is one block.}
  bits: {type: int, choices: [2, 4, 8], default: 4}
dtypes:
  T1: [uint8, int4, uint4, float8, float4_e2m1fn]
  T2: [real]
inputs:
  data: {shape: "(*dims,)", dtype: T1}
  indices: {shape: "(*picks,)", dtype: index_type}
  scales: {shape: "(*blocks,)", dtype: T2}
  zero_points: {dtype: T1, optional: true}
let:
  # Bytes hold several elements of the last dim.
  packed: 8 // bits if T1 == uint8 else 1
  table: put(dims, -1, dims[-1] * packed)
  a: axis_index(gather_axis, len(dims))
  wanted: >-
    put(table, quantize_axis, ceil_div(table[quantize_axis], block_size) if block_size > 0 else 1)
require:
  - len(dims) >= 2
  - is_block_size(block_size) or block_size == 0 and T1 in float
  - T1 != uint8 or gather_axis == 0 and quantize_axis in (-1, len(dims) - 1)
  - len(blocks) == len(dims)
  - check: all(b == w or b == 1 and T1 in float for b, w in zip(blocks, wanted))
    message: scales {blocks} must be {wanted}
  - not given(zero_points) or zero_points.shape == put(blocks, -1, ceil_div(blocks[-1], packed))
outputs:
  output: {shape: "(*table[:a], *picks, *table[a + 1:])", dtype: T2}
sample:
  block_size: [16, 32]
examples:
  - inputs: {data: {shape: [99, 32], dtype: uint8}, indices: [2, 7], scales: [99, 2]}
    attrs: {block_size: 32}
    outputs: {output: [2, 7, 64]}
---
op: GatherPacked
doc: Picks rows of a table in one of GGML's formats, in which `block` elements take `bytes` bytes.
attrs:
  K: {type: int, min: 1}
  packed_type: {type: int, choices: [0, 1, 2, 6, 8, 13, 14, 16, 17, 18, 20, 22, 23, 30, 42]}
  output_dtype: {type: dtype, choices: [real], default: bfloat16}
inputs:
  data: {shape: "(_, K // block * bytes)", dtype: uint8}
  indices: {dtype: index_type}
let:
  block: >-
    1 if packed_type in (0, 1, 30) else 32 if packed_type in (2, 6, 8, 20)
    else 64 if packed_type == 42 else 256
  bytes: >-
    lookup(packed_type, (0, 4), (1, 2), (2, 18), (6, 22), (8, 34), (13, 176), (14, 210), (16, 66),
           (17, 74), (18, 98), (20, 18), (22, 82), (23, 136), (30, 2), (42, 18))
require:
  - {check: K % block == 0, message: "{K} is not divisible into blocks of {block}"}
outputs:
  output: {shape: "(*indices.shape, K)", dtype: output_dtype}
examples:
  - inputs: {data: [99, 68], indices: [2, 7]}
    attrs: {K: 64, packed_type: 8}
    outputs: {output: [2, 7, 64]}
