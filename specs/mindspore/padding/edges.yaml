op: ReplicationPad1D
doc: Pads the last dims with copies of the edge. padding has a pair for each, the last dim's first.
inputs:
  input: {shape: "(*dims)", dtype: all}
  padding: {type: ints, shape: "(2 * spatial_rank,)", dtype: int64}
let:
  spatial_rank: 1
  pads: padding.value
  padded: (dims[-1 - i] + pads[2 * i] + pads[2 * i + 1] for i in reversed(range(spatial_rank)))
require:
  - spatial_rank + 1 <= len(dims) <= spatial_rank + 2
  - check: all(d >= 1 for d in padded)
    message: the padding {pads} leaves nothing of {dims}
outputs:
  output: (*dims[:-spatial_rank], *padded)
reference: none
examples:
  - {inputs: {input: [2, 3], padding: {value: [1, 5]}}, outputs: {output: [2, 9]}}
---
op: ReplicationPad2D
extends: ReplicationPad1D
let: {spatial_rank: 2}
examples:
  - {inputs: {input: [2, 3, 4], padding: {value: [1, 1, 0, -1]}}, outputs: {output: [2, 2, 6]}}
---
op: ReplicationPad3D
extends: ReplicationPad1D
let: {spatial_rank: 3}
---
op: ReflectionPad1D
extends: ReplicationPad1D
doc: Pads the last dims with their mirror image. padding has a pair for each, the last dim's first.
require:
  - ...
  - check: all(pads[i] < dims[-1 - i // 2] for i in range(2 * spatial_rank))
    message: each of the pads {pads} must be less than the dim that it mirrors
---
op: ReflectionPad2D
extends: ReflectionPad1D
let: {spatial_rank: 2}
---
op: ReflectionPad3D
extends: ReflectionPad1D
let: {spatial_rank: 3}
