op: RmsNorm
doc: Divides by the root mean square over gamma's dims, which are the last, then scales by gamma.
attrs:
  epsilon: {type: float, default: 1.0e-6}
inputs:
  x: {shape: "(*batch, *features)", dtype: all}
  gamma: {shape: "(*features)", dtype: all}
let:
  dims: same(x.shape, (*batch, *features))
require:
  - check: all(d >= 1 for d in dims)
    message: the input {dims} is empty
  - 0 < epsilon <= 1
outputs:
  y: dims
  rstd: {shape: "(d if i < len(batch) else 1 for i, d in enumerate(dims))", dtype: float32}
reference: none
examples:
  - {inputs: {x: [2, 7, null], gamma: [8]}, outputs: {y: [2, 7, 8], rstd: [2, 7, 1]}}
---
op: AddRmsNorm
extends: RmsNorm
rename: {x: x1}
doc: RmsNorm of the sum of two tensors, and that sum.
inputs:
  x1: {}
  x2: {shape: "(*batch, *features)", dtype: all}
  gamma: {}
let:
  dims: same(x1.shape, x2.shape, (*batch, *features))
outputs:
  x: dims
---
op: RmsNormGrad
doc: The gradients of RmsNorm's x and gamma.
inputs:
  dy: {shape: "(*batch, *features)", dtype: all}
  x: {shape: "(*batch, *features)", dtype: all}
  rstd: {dtype: all}
  gamma: {shape: "(*features)", dtype: all}
require:
  - check: rstd.shape == (*batch, *fill(1, len(features)))
    message: rstd {rstd.shape} is not what RmsNorm gives
outputs:
  dx: {shape: "same(x.shape, (*batch, *features))", dtype: x.dtype}
  dgamma: {shape: features, dtype: float32}
reference: none
