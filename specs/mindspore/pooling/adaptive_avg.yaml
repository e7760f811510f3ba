op: AdaptiveAvgPool2DExt
doc: The mean of each of output_size windows. A size of -1 keeps the dim.
attrs:
  output_size: {type: ints, len: spatial_rank, min: -1}
inputs:
  input: {shape: "(*dims)", dtype: all}
let:
  spatial_rank: 2
  pooled: >-
    (*dims[:-spatial_rank],
     *(dims[i - spatial_rank] if n == -1 else n for i, n in enumerate(output_size)))
require:
  - spatial_rank + 1 <= len(dims) <= spatial_rank + 2
  - check: all(d >= 1 for d in dims[-spatial_rank:])
    message: there is nothing to pool in {dims}
outputs:
  output: pooled
reference: none
examples:
  - {inputs: {input: [3, 9, 8]}, attrs: {output_size: [-1, 2]}, outputs: {output: [3, 9, 2]}}
---
op: AdaptiveAvgPool3DExt
extends: AdaptiveAvgPool2DExt
inputs:
  input: {dtype: [floats, complex]}
let: {spatial_rank: 3}
---
op: AdaptiveAvgPool1D
extends: AdaptiveAvgPool2DExt
doc: The mean of each of output_size windows.
attrs:
  output_size: {min: 0}
let:
  spatial_rank: 1
  pooled: (*dims[:-1], output_size[0])
---
op: AdaptiveMaxPool1D
extends: AdaptiveAvgPool1D
doc: The greatest element of each of output_size windows, and its place.
outputs:
  indices: {shape: pooled, dtype: int64}
