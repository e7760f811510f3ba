op: [Reciprocal, Rsqrt]
doc: One over each element, or over its square root.
inputs:
  input: {dtype: all}
outputs:
  output:
    shape: input.shape
    dtype: input.dtype if input.dtype in floats or input.dtype in complex else float32
examples:
  - {inputs: {input: {shape: [3], dtype: uint32}}, outputs: {output: {shape: [3], dtype: float32}}}
---
op: Sqrt
extends: Rsqrt
rename: {input: x}
doc: The square root of each element.
---
op: Sinc
extends: Reciprocal
doc: "`sin(pi * x) / (pi * x)` for each element, and 1 at zero."
