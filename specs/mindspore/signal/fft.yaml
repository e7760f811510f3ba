op: [FFT, IFFT]
doc: The discrete Fourier transform along an axis, or its inverse. `n` crops or pads the signal.
attrs:
  n: {type: int, optional: true, min: 1}
  dim: {type: int, default: -1, min: -len(dims), max: len(dims) - 1}
  norm: {type: str, choices: {backward: 0, forward: 1, ortho: 2}, optional: true}
inputs:
  input: {shape: (*dims), dtype: all}
let:
  is_double: input.dtype in (float64, complex128)
require:
  - len(dims) <= 8
  - check: 0 not in dims
    message: the input {dims} is empty
outputs:
  output:
    shape: put(dims, dim, n) if given(n) else dims
    dtype: complex128 if is_double else complex64
---
op: [RFFT, IHFFT]
extends: FFT
doc: Transforms a real signal along an axis, and keeps the half of the result that tells the rest.
outputs:
  output: {shape: "put(dims, dim, (n if given(n) else dims[dim]) // 2 + 1)"}
examples:
  - {inputs: {input: [2, 8]}, outputs: {output: [2, 5]}}
---
op: [IRFFT, HFFT]
extends: FFT
doc: Transforms one half of a Hermitian signal along an axis, into `n` real numbers.
outputs:
  output:
    shape: >-
      put(dims, dim, n) if given(n)
      else (2 * (d - 1) if len(dims) == 1 or i == axis_index(dim, len(dims)) else d
            for i, d in enumerate(dims))
    dtype: float64 if is_double else float32
reference:
  wrong:
    - when: not given(n) and dims[dim] == 1
      reason: The CPU kernel divides by the length, here 0.
---
op: [DCT, IDCT]
extends: FFT
rename: {input: x, dim: axis}
doc: The discrete cosine transform of type II along an axis, or its inverse.
signature: [x, type, n, axis, norm]
attrs:
  type: {type: int, default: 2, choices: [2]}
let: {is_double: null}
outputs:
  output: {dtype: x.dtype if x.dtype in complex or x.dtype == float64 else float32}
require:
  - ...
  - not given(norm) or norm == "ortho"
