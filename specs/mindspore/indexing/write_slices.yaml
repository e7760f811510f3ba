op: IndexFillScalar
doc: A copy in which a number fills the listed slices along an axis.
signature: [input, dim, index, value]
attrs:
  dim: {type: int, min: first_axis(dims), max: last_axis(dims)}
  value: number
inputs:
  input: {shape: (*dims), dtype: all}
  index: {dtype: index_type}
require:
  - index.rank <= 1
outputs:
  output: dims
reference: none
---
op: IndexFillTensor
extends: IndexFillScalar
doc: A copy in which a scalar tensor fills the listed slices along an axis.
attrs:
  value: null
inputs:
  value: {shape: (), dtype: all}
---
op: InplaceIndexFillScalar
extends: IndexFillScalar
doc: Fills the listed slices along an axis with a number.
outputs:
  output: {shape: null, alias: input}
---
op: InplaceIndexFillTensor
extends: IndexFillTensor
doc: Fills the listed slices along an axis with a scalar tensor.
outputs:
  output: {shape: null, alias: input}
---
op: IndexAddExt
doc: A copy with `alpha` times each slice of the source added to the slice that its index names.
signature: [input, dim, index, source, alpha]
attrs:
  dim: {type: int, min: first_axis(dims), max: last_axis(dims)}
  alpha: {type: number, default: 1}
dtypes:
  T: [all]
inputs:
  input: {shape: (*dims), dtype: T}
  index: {dtype: index_type}
  source: {dtype: T}
let:
  slices: put(dims, dim, numel(index)) if len(dims) > 0 else ()
require:
  - index.rank <= 1
  - check: source.shape == slices
    message: the slices to write must have the shape {slices}
outputs:
  output: dims
reference: none
examples:
  - {inputs: {input: [4, 5], index: [2], source: [4, 2]}, attrs: {dim: 1}, outputs: {output: [4, 5]}}
---
op: InplaceIndexAddExt
extends: IndexAddExt
doc: Adds `alpha` times each slice of the source to the slice that its index names.
outputs:
  output: {shape: null, alias: input}
---
op: InplaceIndexCopy
extends: InplaceIndexAddExt
rename: {source: tensor}
doc: Writes each slice of `tensor` over the slice that its index names.
signature: [input, dim, index, tensor]
attrs:
  alpha: null
---
op: InplacePut
doc: Writes, or adds, each element of the source at its index into the flattened input.
attrs:
  accumulate: {type: bool, default: false}
dtypes:
  T: [all]
inputs:
  input: {dtype: T}
  index: {dtype: index_type}
  source: {dtype: T}
require:
  - check: numel(index) == numel(source)
    message: there must be one index for each element of the source
outputs:
  output: {alias: input}
reference: none
