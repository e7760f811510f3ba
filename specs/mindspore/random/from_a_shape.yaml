op: [RandExt, Randn]
doc: Fills a shape with draws, evenly from 0 up to 1 or from the standard normal distribution.
attrs:
  dtype: {type: dtype, choices: [real, bool], optional: true}
  device: {type: str, choices: {Ascend: 0, npu: 1, CPU: 2, cpu: 3}, optional: true}
inputs:
  shape: {type: ints, dtype: index_type, values: {min: 0}}
  seed: {dtype: int64}
  offset: {dtype: int64}
require:
  - check: shape.rank <= 1
    message: the shape must be a number or a list of numbers
  - check: numel(seed) == 1 and numel(offset) == 1
    message: seed and offset must each hold one number
outputs:
  output: {shape: shape.value, dtype: dtype if given(dtype) else float32}
reference: none
examples:
  - {inputs: {shape: {value: [2, 3]}, seed: [], offset: []}, outputs: {output: {shape: [2, 3], dtype: float32}}}
---
op: RandInt
extends: RandExt
doc: Fills a shape with whole numbers, drawn evenly from `low` up to `high`.
signature: [low, high, shape, seed, offset, dtype, device]
attrs:
  low: int
  high: int
require:
  - ...
  - low < high
  - check: not given(dtype) or dtype != bool or low in (0, 1)
    message: for truth values low must be 0 or 1, not {low}
outputs:
  output: {dtype: dtype if given(dtype) else int64}
---
op: NormalFloatFloat
extends: RandExt
rename: {shape: size}
doc: Fills a shape with draws from one normal distribution.
signature: [mean, std, size, seed, offset]
attrs:
  dtype: null
  device: null
  mean: number
  std: {type: number, min: 0}
outputs:
  output: {dtype: float32}
