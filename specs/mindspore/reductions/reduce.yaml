op: [ReduceMean, ReduceProd, ReduceMax, ReduceMin]
doc: The mean, the product or an extreme over the listed axes, or over all if none is listed.
attrs:
  keep_dims: {type: bool, default: false}
inputs:
  x: {shape: (*dims), dtype: all}
  axis: {type: ints, dtype: index_type, optional: true}
let:
  axes: axis.value if given(axis) else ()
  kept: reduced_over(dims, axes, keep_dims)
require:
  - not given(axis) or axis.rank <= 1
  - check: are_distinct_axes(axes, dims)
    message: "{axes} lists an axis twice"
outputs:
  output: kept
reference:
  mindspore: "*"
  kernel: kernels:reduce_sum
  wrong:
    - {error: unsupported reduce operation for bool, reason: The CPU takes no mean of truth values.}
examples:
  - {inputs: {x: [2, 3, 4]}, attrs: {axis: [0, -1]}, outputs: {output: [3]}}
  - {inputs: {x: [2, null]}, attrs: {keep_dims: true}, outputs: {output: [1, 1]}}
  - {inputs: {x: [2, 3]}, attrs: {axis: [1, -1]}, error: twice}
---
op: ReduceAny
extends: ReduceMean
doc: Whether any element along the listed axes is true.
outputs:
  output: {shape: kept, dtype: uint8 if x.dtype == uint8 else bool}
---
op: ReduceAll
extends: ReduceMean
rename: {x: input}
doc: Whether every element along the listed axes is true.
outputs:
  output: {shape: kept, dtype: bool}
---
op: ReduceStd
extends: ReduceMean
doc: The standard deviation and the mean over the listed axes.
signature: [x, axis, unbiased, keep_dims]
attrs:
  unbiased: {type: bool, default: true}
outputs:
  output: null
  output_std: kept
  output_mean: kept
reference:
  wrong:
    - {when: len(dims) == 0 and len(axes) > 0, reason: The CPU kernel gives a scalar no axis.}
  lenient:
    - {rule: lists an axis twice, reason: The CPU kernel counts such an axis once.}
---
op: MeanExt
extends: ReduceMean
rename: {x: input, axis: dim, keep_dims: keepdim}
doc: The mean over the listed axes, in a dtype of the caller's choice.
attrs:
  dtype: {type: dtype, choices: [all], optional: true}
outputs:
  output: {shape: kept, dtype: dtype if given(dtype) else input.dtype}
---
op: SumExt
extends: MeanExt
doc: The sum over the listed axes. Truth values and narrow integers add up as int64.
outputs:
  output: {dtype: dtype if given(dtype) else summed_as(input.dtype)}
---
op: Nansum
extends: SumExt
doc: The sum over the listed axes, in which NaN counts as 0.
reference: {mindspore: null, kernel: none, wrong: null}
