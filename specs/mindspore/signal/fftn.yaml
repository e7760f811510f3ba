op: [FFTN, IFFTN]
doc: >-
  The discrete Fourier transform over several axes, or its inverse. `s` crops or pads the signal.
  The axes are by default the last that `s` has sizes for, or else all.
attrs:
  s: {type: ints, optional: true, min: 1}
  dim: {type: ints, optional: true, min: -len(dims), max: len(dims) - 1}
  norm: {type: str, choices: {backward: 0, forward: 1, ortho: 2}, optional: true}
inputs:
  input: {shape: (*dims), dtype: all}
let:
  axes: dim if given(dim) else range(-len(s), 0) if given(s) else range(len(dims))
  sized: put(dims, axes, s) if given(s) else dims
  is_double: input.dtype in (float64, complex128)
require:
  - 1 <= len(dims) <= 8
  - check: 0 not in dims
    message: the input {dims} is empty
  - check: 1 <= len(axes) <= len(dims)
    message: it cannot transform {len(axes)} axes of {dims}
  - check: are_distinct_axes(axes, dims)
    message: "{axes} lists an axis twice"
  - check: not given(s) or len(s) == len(axes)
    message: s must have one size for each of the axes {axes}
outputs:
  output: {shape: sized, dtype: complex128 if is_double else complex64}
reference:
  lenient:
    - {rule: cannot transform 0, reason: MindSpore takes an empty list for none.}
---
op: [RFFTN, IHFFTN]
extends: FFTN
doc: Transforms a real signal over several axes, and keeps half of the result along the last of them.
outputs:
  output: {shape: "put(sized, axes[-1], sized[axes[-1]] // 2 + 1)"}
examples:
  - {inputs: {input: [2, 3, 8]}, attrs: {s: [4, 6]}, outputs: {output: [2, 4, 4]}}
---
op: [IRFFTN, HFFTN]
extends: FFTN
doc: Transforms a Hermitian signal over several axes, of whose last it is given one half.
outputs:
  output:
    shape: sized if given(s) else put(dims, axes[-1], 2 * (dims[axes[-1]] - 1))
    dtype: float64 if is_double else float32
reference:
  wrong:
    - when: not given(s) and dims[axes[-1]] == 1
      reason: The CPU kernel divides by the length, here 0.
---
op: [FFT2, IFFT2]
extends: FFTN
doc: As FFTN and IFFTN, by default over the last two axes.
attrs:
  dim: {optional: null, default: [-2, -1]}
let: {axes: dim}
---
op: [RFFT2, IHFFT2]
extends: RFFTN
doc: As RFFTN and IHFFTN, by default over the last two axes.
attrs:
  dim: {optional: null, default: [-2, -1]}
let: {axes: dim}
---
op: [IRFFT2, HFFT2]
extends: IRFFTN
doc: As IRFFTN and HFFTN, by default over the last two axes.
attrs:
  dim: {optional: null, default: [-2, -1]}
let: {axes: dim}
---
op: [DCTN, IDCTN]
extends: FFTN
rename: {input: x, dim: axes, axes: listed}
doc: The discrete cosine transform of type II over several axes, or its inverse.
signature: [x, type, s, axes, norm]
attrs:
  type: {type: int, default: 2, choices: [2]}
let: {is_double: null}
outputs:
  output: {dtype: x.dtype if x.dtype in complex or x.dtype == float64 else float32}
require:
  - ...
  - not given(norm) or norm == "ortho"
reference:
  wrong:
    - {when: given(s), error: SIGSEGV, reason: The CPU kernel dies of some sizes.}
