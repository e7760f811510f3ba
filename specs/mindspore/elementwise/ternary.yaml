op: Addcmul
doc: "`input + value * tensor1 * tensor2`. All four broadcast."
dtypes:
  T: [floats, int8, int32, int64, uint8]
inputs:
  input: {dtype: T}
  tensor1: {dtype: T}
  tensor2: {dtype: T}
  value: {dtype: [floats, int8, int32, int64, uint8]}
outputs:
  output: broadcast(input.shape, tensor1.shape, tensor2.shape, value.shape)
examples:
  - {inputs: {input: [2, 1], tensor1: [3], tensor2: [4, 1, 1], value: []}, outputs: {output: [4, 2, 3]}}
---
op: Addcdiv
extends: Addcmul
rename: {output: y}
doc: "`input + value * tensor1 / tensor2`. All four broadcast."
dtypes:
  T: [ieee, int64]
inputs:
  value: {dtype: [ieee, int32, int64]}
---
op: AddcmulExt
doc: "`input + value * tensor1 * tensor2` for a number `value`. The tensors broadcast."
attrs:
  value: {type: number, default: 1}
inputs:
  input: {dtype: all}
  tensor1: {dtype: all}
  tensor2: {dtype: all}
outputs:
  output: broadcast(input.shape, tensor1.shape, tensor2.shape)
reference: none
---
op: AddcdivExt
extends: AddcmulExt
rename: {output: out}
doc: "`input + value * tensor1 / tensor2` for a number `value`. The tensors broadcast."
---
op: Lerp
doc: Goes the share `weight` of the way from `input` to `end`. All three broadcast.
dtypes:
  T: [float16, bfloat16, float32]
inputs:
  input: {dtype: T}
  end: {dtype: T}
  weight: {dtype: all}
outputs:
  output: broadcast(input.shape, end.shape, weight.shape)
---
op: LerpScalar
doc: Goes the share `weight` of the way from `input` to `end`, which broadcast.
attrs:
  weight: float
dtypes:
  T: [all]
inputs:
  input: {dtype: T}
  end: {dtype: T}
outputs:
  output: broadcast(input.shape, end.shape)
reference: none
