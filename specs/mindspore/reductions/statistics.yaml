op: [Std, Var]
doc: The standard deviation or the variance over the listed axes, or over all if none is listed.
attrs:
  dim: {type: ints, repeat: 1, optional: true}
  correction: {type: int, default: 1, doc: What is taken off the count before dividing by it.}
  keepdim: {type: bool, default: false}
inputs:
  input: {shape: (*dims), dtype: [float16, bfloat16, float32]}
let:
  axes: dim if given(dim) else ()
  kept: reduced_over(dims, axes, keepdim)
require:
  - check: are_distinct_axes(axes, dims)
    message: "{axes} lists an axis twice"
outputs:
  output: kept
reference: none
examples:
  - {inputs: {input: [2, 3, 4]}, attrs: {dim: 1, keepdim: true}, outputs: {output: [2, 1, 4]}}
---
op: StdMean
extends: Std
doc: The standard deviation and the mean over the listed axes.
outputs: {output: null, std: kept, mean: kept}
---
op: VarMean
extends: Std
doc: The variance and the mean over the listed axes.
outputs: {output: null, var: kept, mean: kept}
---
op: LogSumExp
extends: Std
doc: The logarithm of the sum of the exponentials over the listed axes.
attrs:
  dim: {optional: false}
  correction: null
inputs:
  input: {dtype: [signed, uint8, bool, float16, bfloat16, float32]}
let:
  axes: dim
outputs:
  output: {shape: kept, dtype: as_float(input.dtype)}
---
op: CountNonZero
extends: Std
doc: How many elements along the listed axes are not zero.
attrs: {correction: null, keepdim: null}
inputs:
  input: {dtype: all}
let:
  kept: reduced_over(dims, axes, False)
outputs:
  output: {shape: kept, dtype: int64}
---
op: Norm
extends: Std
doc: The p-norm over the listed axes.
signature: [input, p, dim, keepdim, dtype]
attrs:
  correction: null
  p: {type: float, default: 2.0}
  dtype: {type: dtype, choices: [all], optional: true}
inputs:
  input: {dtype: all}
outputs:
  output: {shape: kept, dtype: dtype if given(dtype) else real_part(input.dtype)}
---
op: LinalgVectorNorm
extends: Norm
rename: {input: x, p: ord}
---
op: LpNormV2
extends: Norm
doc: The p-norm over the listed axes, but at least `epsilon`.
signature: [input, p, dim, keepdim, epsilon]
attrs:
  dtype: null
  epsilon: {type: float, default: 1.0e-12}
outputs:
  output: {dtype: input.dtype}
