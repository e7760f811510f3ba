op: BroadcastTo
doc: Stretches a tensor to a shape, in which -1 keeps a dim as it is.
inputs:
  input: {shape: (*dims), dtype: all}
  shape: {type: ints, shape: "(rank,)", dtype: index_type, values: {min: -1}}
let:
  sizes: shape.value
  added: len(sizes) - len(dims)
require:
  - check: added >= 0
    message: the shape {sizes} has fewer dims than the input {dims}
  - check: all(s != -1 for s in sizes[:added])
    message: a new dim of {sizes} cannot be -1
  - check: all(s == -1 or d == 1 or d == s for d, s in zip(dims, sizes[added:]))
    message: "{dims} does not stretch to {sizes}"
outputs:
  output: (dims[i - added] if s == -1 else s for i, s in enumerate(sizes))
ensure:
  - stretches_to(dims, output.shape)
examples:
  - {inputs: {input: [2, 1]}, attrs: {shape: [4, -1, 3]}, outputs: {output: [4, 2, 3]}}
  - {inputs: {input: [2]}, attrs: {shape: [3]}, error: does not stretch}
---
op: BroadcastToView
extends: BroadcastTo
attrs:
  shape: {type: ints, min: -1}
inputs:
  shape: null
let:
  sizes: shape
---
op: ExpandAs
doc: Stretches a tensor to the shape of another.
inputs:
  input: {dtype: all}
  other: {dtype: all}
require:
  - check: stretches_to(input.shape, other.shape)
    message: "{input.shape} does not stretch to {other.shape}"
outputs:
  output: other.shape
---
op: ViewAs
doc: Gives the elements the shape of another tensor.
inputs:
  input: {dtype: all}
  other: {dtype: all}
require:
  - check: numel(input) == numel(other)
    message: the shapes {input.shape} and {other.shape} hold different numbers of elements
outputs:
  output: other.shape
---
op: Meshgrid
doc: Stretches each vector over the grid that all of them span. With `xy` the first two axes swap.
attrs:
  indexing: {type: str, choices: {ij: 0, xy: 1}, default: xy}
dtypes:
  T: [all]
inputs:
  inputs: {list: true, shape: (_), dtype: T}
let:
  sizes: (x.shape[0] for x in inputs)
  grid: (sizes[1], sizes[0], *sizes[2:]) if indexing == "xy" else sizes
require:
  - len(inputs) >= 2
outputs:
  outputs: {list: true, shapes: "fill(grid, len(inputs))", dtype: T}
reference:
  lenient:
    - {rule: its rank must be 1, reason: Eager mode makes a vector of a scalar first.}
    - {rule: len(inputs) >= 2, reason: Eager mode takes a single tensor too.}
examples:
  - {inputs: {inputs: [[2], [3]]}, outputs: {outputs: [[3, 2], [3, 2]]}}
