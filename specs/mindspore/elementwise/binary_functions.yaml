op: Atan2
extends: mindspore.FloorDiv
doc: The angle of each point (other, input), with broadcasting.
require:
  - T in floats or T in complex
---
op: Atan2Ext
extends: Atan2
require:
  - T in mixable
outputs:
  output: {dtype: as_float(T)}
reference: none
examples:
  - inputs: {input: {shape: [2, 1], dtype: int32}, other: {shape: [3], dtype: int32}}
    outputs: {output: {shape: [2, 3], dtype: float32}}
---
op: Xlogy
extends: mindspore.FloorDiv
rename: {output: out}
doc: "`input * log(other)`, and 0 where the input is 0. The tensors broadcast."
outputs:
  out: {dtype: T if T in floats or T in complex else float32}
---
op: LogAddExp
extends: mindspore.FloorDiv
doc: "`log(exp(input) + exp(other))`, with broadcasting."
require:
  - T in (float16, bfloat16, float32) or T in complex
reference: none
---
op: LogAddExp2
doc: "`log2(2 ** input + 2 ** other)`, with broadcasting."
inputs:
  input: {dtype: [floats, complex]}
  other: {dtype: all}
outputs:
  output: broadcast(input.shape, other.shape)
reference: none
---
op: NextAfter
doc: The float next to each element in the direction of `other`, with broadcasting.
dtypes:
  T: [float32, float64]
inputs:
  input: {dtype: T}
  other: {dtype: T}
outputs:
  output: broadcast(input.shape, other.shape)
---
op: Betainc
doc: The regularized incomplete beta function with the parameters `a` and `b`, at `x`.
dtypes:
  T: [float32, float64]
inputs:
  a: {shape: (*dims), dtype: T}
  b: {shape: (*dims), dtype: T}
  x: {shape: (*dims), dtype: T}
outputs:
  output: dims
examples:
  - {inputs: {a: [2, null], b: [null, 3], x: [null, null]}, outputs: {output: [2, 3]}}
