op: InplaceNormal
extends: mindspore.BernoulliExt
doc: Overwrites a tensor with draws from one normal distribution.
signature: [input, mean, std, seed, offset]
attrs:
  mean: number
  std: number
inputs:
  input: {dtype: all}
outputs:
  output: {alias: input, shape: null}
examples:
  - {inputs: {input: [2, 3], seed: [], offset: []}, attrs: {mean: 0, std: 1}, outputs: {output: [2, 3]}}
---
op: InplaceUniform
extends: InplaceNormal
rename: {mean: from_, std: to}
doc: Overwrites a tensor with numbers drawn evenly from `from_` up to `to`.
inputs:
  input: {dtype: [real, bool]}
---
op: InplaceRandom
extends: InplaceUniform
doc: Overwrites a tensor with whole numbers drawn evenly from `from_` up to `to`, or to the dtype's limit.
attrs:
  from_: {type: int, default: 0}
  to: {type: int, optional: true}
inputs:
  input: {dtype: all}
  seed: {optional: true}
  offset: {optional: true}
require:
  - check: (not given(seed) or numel(seed) == 1) and (not given(offset) or numel(offset) == 1)
    message: seed and offset must each hold one number
---
op: InplaceBernoulliScalar
extends: InplaceNormal
doc: Overwrites each element with 1 by the chance `p`, and otherwise with 0.
signature: [input, p, seed, offset]
attrs:
  mean: null
  std: null
  p: {type: float, min: 0, max: 1}
---
op: InplaceBernoulliTensor
extends: InplaceBernoulliScalar
attrs:
  p: null
inputs:
  input: {}
  p: {dtype: all}
  seed: {}
  offset: {}
require:
  - ...
  - check: stretches_to(p.shape, input.shape)
    message: the shape {p.shape} does not broadcast to {input.shape}
