op: Clip
since: 6
doc: Holds each element between two bounds. The upper one wins if they cross.
attrs:
  min: {type: float, default: -3.4028234663852886e+38}
  max: {type: float, default: 3.4028234663852886e+38}
dtypes:
  T: [ieee, integer since 12, bfloat16 since 13]
inputs:
  input: {dtype: T}
require:
  - min <= max
outputs:
  output:
    shape: input.shape
    value: (least((greatest((v, f32(min))), f32(max))) for v in input.value) if T == float32 else None
examples:
  - inputs: {input: {dtype: float32, value: [-5, 2, 9]}}
    attrs: {min: 0, max: 6}
    outputs: {output: {value: [0, 2, 6]}}
---
since: 11
attrs: {min: null, max: null}
inputs:
  min: {dtype: T, optional: true}
  max: {dtype: T, optional: true}
require:
  - not given(min) or is_scalar(min)
  - not given(max) or is_scalar(max)
outputs:
  output:
    value: >-
      (least((v, max.value[0])) if given(max) else v
       for v in (greatest((v, min.value[0])) if given(min) else v for v in input.value))
reference:
  wrong:
    - when: input.rank == 0 and (given(min) and min.rank == 1 or given(max) and max.rank == 1)
      reason: The evaluator broadcasts a scalar against a bound that is a vector of one.
examples:
  - inputs: {input: {value: [-5, 2, 9]}, min: {value: 0}, max: {value: 6}}
    outputs: {output: {value: [0, 2, 6]}}
