op: Real
doc: The real part of each element.
inputs:
  input: {dtype: all}
outputs:
  output: {shape: input.shape, dtype: real_part(input.dtype)}
reference:
  wrong:
    - {when: numel(input) == 0, reason: The CPU kernel does not take an empty tensor.}
examples:
  - {inputs: {input: {shape: [3], dtype: complex64}}, outputs: {output: {shape: [3], dtype: float32}}}
---
op: Angle
extends: Real
doc: The phase of each complex number, in radians.
inputs:
  input: {dtype: complex}
---
op: Conj
doc: Negates the imaginary part of each element.
inputs:
  input: {dtype: numeric}
outputs:
  output: input.shape
reference:
  wrong:
    - {when: numel(input) == 0, reason: The CPU kernel does not take an empty tensor.}
---
op: Complex
doc: Joins real and imaginary parts, which broadcast.
dtypes:
  T: [float32, float64]
inputs:
  real: {dtype: T}
  imag: {dtype: T}
outputs:
  output:
    shape: broadcast(real.shape, imag.shape)
    dtype: complex64 if T == float32 else complex128
reference:
  wrong:
    - {when: "not numel(real) == numel(imag) == numel(broadcast(real.shape, imag.shape))", reason: The CPU kernel does not broadcast.}
examples:
  - inputs: {real: {shape: [2, 1], dtype: float64}, imag: {shape: [3], dtype: float64}}
    outputs: {output: {shape: [2, 3], dtype: complex128}}
---
op: Polar
extends: Complex
rename: {real: abs, imag: angle}
doc: Makes complex numbers of magnitudes and phases, which have one rank and broadcast.
require:
  - abs.rank == angle.rank
reference: {wrong: null}
