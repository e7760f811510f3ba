op: BranchwiseRMSNorm
doc: Divides each of C branches by its root mean square, and scales it.
attrs:
  num_branches: {type: int, min: 0, default: 0, doc: If it is given then the branches share a dim.}
  epsilon: {type: float, default: 1.0e-5}
dtypes:
  T: [real]
inputs:
  X: {dtype: T}
  scale: {dtype: real, optional: true}
cases:
  - when: num_branches > 0
    inputs: {X: "(*rows, C * H)"}
    let: {C: num_branches}
  - inputs: {X: "(*rows, C, H)"}
require:
  - C >= 1 and H >= 1
  - not given(scale) or scale.shape in ((H,), (C, H), (C * H,))
outputs:
  Y: X.shape
examples:
  - {inputs: {X: [7, 32], scale: [8]}, attrs: {num_branches: 4}, outputs: {Y: [7, 32]}}
---
op: HyperConnectionPreMix
extends: BranchwiseRMSNorm
doc: Sums C branches into one, each with weights of its own.
rename: {X: streams, Y: output}
attrs:
  epsilon: null
  reduction_scale: {type: float, default: 1}
inputs:
  scale: null
  pre_mix: {shape: "(*same_rows, *each)", dtype: real}
let:
  same_rows: rows
require:
  - C >= 1 and H >= 1
  - each in ((C,), (C, 1), (C, H)) or num_branches > 0 and each == (C * H,)
outputs:
  output: (*rows, H)
examples:
  - {inputs: {streams: [7, 4, 8], pre_mix: [7, 4]}, outputs: {output: [7, 8]}}
---
op: HyperConnectionPostMix
extends: BranchwiseRMSNorm
doc: Mixes C branches with each other, and adds a share of a block's output to each.
rename: {X: streams, Y: output}
attrs:
  epsilon: null
dtypes:
  M: [real]
inputs:
  scale: null
  block_output: {shape: "(*rows, H)", dtype: T}
  post_mix: {shape: "(*rows, *each)", dtype: M}
  stream_mix: {shape: "(*rows, C, C)", dtype: M, optional: true}
require:
  - C >= 1 and H >= 1
  - each in ((C,), (C, 1), (C, H))
examples:
  - inputs: {streams: [7, 4, 8], block_output: [7, 8], post_mix: [7, 4]}
    outputs: {output: [7, 4, 8]}
