op: ClampTensor
doc: Keeps each element between two bounds, which broadcast to the input. One may be left out.
inputs:
  input: {dtype: numeric}
  min: {dtype: numeric, optional: true}
  max: {dtype: numeric, optional: true}
require:
  - check: given(min) or given(max)
    message: min and max cannot both be left out
  - check: not given(min) or stretches_to(min.shape, input.shape)
    message: min does not broadcast to the input's shape {input.shape}
  - check: not given(max) or stretches_to(max.shape, input.shape)
    message: max does not broadcast to the input's shape {input.shape}
outputs:
  output: {shape: input.shape, dtype: "promote(input, min, max)"}
reference: none
examples:
  - {inputs: {input: [2, 3], min: [3]}, outputs: {output: [2, 3]}}
  - {inputs: {input: [3], min: [2, 3]}, error: does not broadcast}
---
op: InplaceClampTensor
extends: ClampTensor
doc: Clamps a tensor in place, between bounds that broadcast to it.
inputs:
  input: {dtype: all}
  min: {dtype: all}
  max: {dtype: all}
outputs:
  output: {alias: input, shape: null, dtype: null}
---
op: ClampScalar
doc: Keeps each element between two numbers. One may be left out.
attrs:
  min: {type: number, optional: true}
  max: {type: number, optional: true}
inputs:
  input: {dtype: numeric}
require:
  - check: given(min) or given(max)
    message: min and max cannot both be left out
  - check: (not given(min) or promote(min) != bool) and (not given(max) or promote(max) != bool)
    message: a bound cannot be a truth value
outputs:
  output:
    shape: input.shape
    dtype: float32 if input.dtype in integer and promote(int64, min, max) == float32 else input.dtype
reference: none
examples:
  - {inputs: {input: {shape: [3], dtype: int8}}, attrs: {max: 0.5}, outputs: {output: {shape: [3], dtype: float32}}}
---
op: InplaceClampScalar
extends: ClampScalar
doc: Clamps a tensor in place, between two numbers.
inputs:
  input: {dtype: all}
require:
  - check: given(min) or given(max)
    message: min and max cannot both be left out
outputs:
  output: {alias: input, shape: null, dtype: null}
---
op: ClampMin
doc: Raises each element to at least one number, in the input's dtype.
attrs:
  min: number
inputs:
  input: {dtype: all}
outputs:
  output: input.shape
reference: none
