op: Addmm
doc: "`beta * input + alpha * mat1 @ mat2`."
attrs:
  beta: {type: number, default: 1}
  alpha: {type: number, default: 1}
dtypes:
  T: [float16, bfloat16, float32]
inputs:
  input: {dtype: T}
  mat1: {shape: "(M, K)", dtype: T}
  mat2: {shape: "(K, N)", dtype: T}
let:
  product: (M, N)
require:
  - check: stretches_to(input.shape, product)
    message: the input {input.shape} does not stretch to the product {product}
outputs:
  output: same(product, broadcast(input.shape, product))
reference: none
examples:
  - {inputs: {input: [4], mat1: [2, 3], mat2: [3, 4]}, outputs: {output: [2, 4]}}
---
op: InplaceAddmm
extends: Addmm
doc: Writes `beta * input + alpha * mat1 @ mat2` to the input.
dtypes:
  T: [all]
inputs:
  input: {shape: "(M, N)"}
let: {product: null}
require: []
outputs:
  output: {shape: null, alias: input}
---
op: Addmv
extends: Addmm
rename: {mat1: mat, mat2: vec}
doc: "`beta * input + alpha * mat @ vec`."
dtypes:
  T: [signed, uint8, bool, float16, float32, float64]
inputs:
  vec: {shape: (K)}
let:
  product: (M,)
---
op: Addbmm
extends: Addmm
rename: {mat1: batch1, mat2: batch2}
doc: Adds `alpha` times the sum of a stack of matrix products to `beta * input`.
dtypes:
  T: [all]
inputs:
  batch1: {shape: "(B, M, K)"}
  batch2: {shape: "(B, K, N)"}
---
op: Baddbmm
extends: Addbmm
doc: Adds `alpha` times a stack of matrix products to `beta * input`.
let:
  product: (B, M, N)
