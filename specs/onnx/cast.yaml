op: Cast
since: 6
doc: Converts each element to another dtype.
attrs:
  to: {type: dtype, choices: [numeric, bool]}
dtypes:
  T1: [numeric, bool]
inputs:
  input: {dtype: T1}
outputs:
  output: {shape: input.shape, dtype: to, value: input.value, value_range: value_range(input)}
examples:
  - inputs: {input: {dtype: float32, value: [2.75, -2.75]}}
    attrs: {to: int64}
    outputs: {output: {dtype: int64, value: [2, -2]}}
---
since: 9
attrs:
  to: {choices: [castable]}
dtypes:
  T1: [castable]
---
op: CastLike
since: 15
doc: Converts each element to the dtype of another tensor.
dtypes:
  T1: [castable]
  T2: [castable]
inputs:
  input: {dtype: T1}
  target_type: {dtype: T2}
outputs:
  output: {shape: input.shape, dtype: T2, value: input.value, value_range: value_range(input)}
examples:
  - inputs: {input: {shape: [2, 3], dtype: float32}, target_type: {shape: [], dtype: int8}}
    outputs: {output: {shape: [2, 3], dtype: int8}}
---
op: [Cast, CastLike]
since: 19
attrs:
  saturate: {type: bool, default: true}
---
since: 24
attrs:
  round_mode: {type: str, default: up, choices: [up, down, nearest]}
---
op: Cast
since: 28
attrs:
  to: {choices: [castable, float6_e2m3fn, float6_e3m2fn]}
dtypes:
  T1: [..., float6_e2m3fn, float6_e3m2fn]
