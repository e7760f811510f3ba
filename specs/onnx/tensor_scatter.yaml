op: TensorScatter
since: 24
doc: Writes new steps into a cache of fixed size, at an offset for each sample.
attrs:
  axis: {type: int, min: -len(dims), max: len(dims), default: -2}
  mode: {type: str, choices: [linear, circular], default: linear}
dtypes:
  T: [basic, bfloat16, float8, int4, uint4, float4_e2m1fn, float8_e8m0fnu]
inputs:
  past_cache: {shape: "(N, *dims)", dtype: T}
  update: {shape: "(N, *written)", dtype: T}
  write_indices: {shape: "(N,)", dtype: int64, values: {min: 0}, optional: true}
let:
  along: axis - 1 if axis > 0 else axis
  room: dims[along] - written[along]
require:
  - {check: axis != 0, message: the axis cannot be that of the batch}
  - len(written) == len(dims)
  - remove(written, along) == remove(dims, along)
  - {check: room >= 0, message: the update is longer than the cache}
  - check: >-
      mode == "circular" or not given(write_indices)
      or all(i <= room for i in write_indices.value)
    message: the update would be written outside the cache
outputs:
  present_cache: (N, *dims)
examples:
  - inputs: {past_cache: [2, 4, 16, 8], update: [2, 4, 1, 8], write_indices: {value: [3, 15]}}
    outputs: {present_cache: [2, 4, 16, 8]}
  - inputs: {past_cache: [1, 4, 8], update: [1, 2, 8], write_indices: {value: [3]}}
    error: outside
