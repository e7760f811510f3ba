op: BernoulliExt
doc: Draws 0 or 1 for each element, which is the chance of a 1.
inputs:
  input: {dtype: floats}
  seed: {dtype: int64}
  offset: {dtype: int64}
require:
  - check: numel(seed) == 1 and numel(offset) == 1
    message: seed and offset must each hold one number
outputs:
  output: input.shape
reference: none
examples:
  - {inputs: {input: [2, null], seed: [], offset: [1]}, outputs: {output: [2, null]}}
---
op: UniformExt
extends: BernoulliExt
rename: {input: tensor}
doc: Draws evenly from `a` up to `b`, in the shape and dtype of a tensor.
signature: [tensor, a, b, seed, offset]
attrs:
  a: number
  b: number
inputs:
  tensor: {dtype: [real, bool]}
---
op: NormalTensorFloat
extends: BernoulliExt
rename: {input: mean}
doc: Draws from a normal distribution around each mean.
signature: [mean, std, seed, offset]
attrs:
  std: {type: number, min: 0}
inputs:
  mean: {dtype: all}
---
op: NormalFloatTensor
extends: NormalTensorFloat
rename: {mean: std, std: mean}
doc: Draws from a normal distribution with each standard deviation.
signature: [mean, std, seed, offset]
attrs:
  mean: {min: null}
---
op: NormalTensorTensor
extends: NormalTensorFloat
doc: Draws from normal distributions, whose means and standard deviations broadcast.
attrs:
  std: null
inputs:
  mean: {}
  std: {dtype: all}
  seed: {}
  offset: {}
outputs:
  output: broadcast(mean.shape, std.shape)
---
op: RandnLike
extends: BernoulliExt
doc: Draws from the standard normal distribution, in the shape of a tensor.
attrs:
  dtype: {type: dtype, choices: [floats], optional: true}
  device: {type: str, choices: {Ascend: 0, npu: 1, CPU: 2, cpu: 3}, optional: true}
inputs:
  input: {dtype: all}
let:
  T: dtype if given(dtype) else input.dtype
require:
  - ...
  - check: T in floats
    message: it cannot draw numbers of {T}
outputs:
  output: {shape: input.shape, dtype: T}
---
op: RandLikeExt
extends: RandnLike
rename: {input: tensor}
doc: Draws evenly from 0 up to 1, in the shape of a tensor.
---
op: RandIntLike
extends: BernoulliExt
doc: Draws whole numbers evenly from `low` up to `high`, in the shape of a tensor.
signature: [input, low, high, seed, offset, dtype, device]
attrs:
  low: int
  high: int
  dtype: {type: dtype, choices: [real, bool], optional: true}
  device: {type: str, choices: {Ascend: 0, npu: 1, CPU: 2, cpu: 3}, optional: true}
inputs:
  input: {dtype: all}
let:
  T: dtype if given(dtype) else input.dtype
require:
  - ...
  - low < high
  - check: T != bool or low in (0, 1)
    message: for truth values low must be 0 or 1, not {low}
  - check: T in real or T == bool
    message: it cannot draw numbers of {T}
outputs:
  output: {shape: input.shape, dtype: T}
---
op: MultinomialExt
extends: BernoulliExt
doc: Draws indices into each row, whose elements are their weights.
signature: [input, num_samples, replacement, seed, offset]
attrs:
  num_samples: {type: int, min: 1}
  replacement: bool
inputs:
  input: {shape: "(*rows, classes)", dtype: all}
require:
  - ...
  - len(rows) <= 1
  - check: replacement or num_samples <= classes
    message: "{num_samples} different indices cannot be drawn from {classes}"
outputs:
  output: {shape: "(*rows, num_samples)", dtype: int64}
examples:
  - inputs: {input: [null, 9], seed: [], offset: []}
    attrs: {num_samples: 4, replacement: false}
    outputs: {output: {shape: [null, 4], dtype: int64}}
