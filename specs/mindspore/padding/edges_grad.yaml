op: [ReflectionPad1DGrad, ReplicationPad1DGrad]
doc: The gradient of a tensor that was padded with its own elements.
inputs:
  grad_output: {dtype: all}
  input: {shape: "(*dims)", dtype: all}
  padding: {type: ints, shape: "(2 * spatial_rank,)", dtype: int64}
let:
  spatial_rank: 1
  pads: padding.value
  padded: (dims[-1 - i] + pads[2 * i] + pads[2 * i + 1] for i in reversed(range(spatial_rank)))
require:
  - spatial_rank + 1 <= len(dims) <= spatial_rank + 2
  - check: grad_output.shape == (*dims[:-spatial_rank], *padded)
    message: grad_output {grad_output.shape} is not {dims} padded by {pads}
outputs:
  output: dims
reference: none
examples:
  - {inputs: {grad_output: [2, 5], input: [2, 3], padding: {value: [1, 1]}}, outputs: {output: [2, 3]}}
---
op: [ReflectionPad2DGrad, ReplicationPad2DGrad]
extends: ReflectionPad1DGrad
let: {spatial_rank: 2}
---
op: [ReflectionPad3DGrad, ReplicationPad3DGrad]
extends: ReflectionPad1DGrad
let: {spatial_rank: 3}
