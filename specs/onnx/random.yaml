op: RandomNormal
doc: Draws a tensor from a normal distribution.
attrs:
  shape: {type: ints, min: 0}
  dtype: {type: dtype, default: float32, choices: [drawable]}
  mean: {type: float, default: 0}
  scale: {type: float, default: 1, min: 0}
  seed: {type: float, optional: true}
outputs:
  output: {shape: shape, dtype: dtype}
reference:
  wrong:
    - {when: scale == 0, reason: onnxruntime aborts.}
examples:
  - {attrs: {shape: [2, 3]}, outputs: {output: {shape: [2, 3], dtype: float32}}}
---
op: RandomUniform
extends: RandomNormal
doc: Draws a tensor from a uniform distribution.
attrs:
  mean: null
  scale: null
  low: {type: float, default: 0}
  high: {type: float, default: 1, min: low}
reference: null
examples:
  - {attrs: {shape: [2], dtype: float64}, outputs: {output: {shape: [2], dtype: float64}}}
---
op: RandomNormalLike
doc: Draws a tensor of the input's shape from a normal distribution.
attrs:
  dtype: {type: dtype, optional: true, choices: [drawable]}
  mean: {type: float, default: 0}
  scale: {type: float, default: 1, min: 0}
  seed: {type: float, optional: true}
dtypes:
  T1: [basic, bfloat16 since 22]
inputs:
  input: {dtype: T1}
require:
  - check: given(dtype) or T1 in drawable
    message: elements of {T1} cannot be drawn, so dtype must be given
outputs:
  output: {shape: input.shape, dtype: dtype if given(dtype) else T1}
reference:
  wrong:
    - {when: scale == 0, reason: onnxruntime aborts.}
examples:
  - {inputs: {input: {shape: [2], dtype: int32}}, error: dtype must be given}
  - {inputs: {input: [2, 3]}, outputs: {output: [2, 3]}}
---
op: RandomUniformLike
extends: RandomNormalLike
doc: Draws a tensor of the input's shape from a uniform distribution.
attrs:
  mean: null
  scale: null
  low: {type: float, default: 0}
  high: {type: float, default: 1, min: low}
reference: null
examples:
  - {inputs: {input: [2]}, attrs: {dtype: float16}, outputs: {output: {shape: [2], dtype: float16}}}
