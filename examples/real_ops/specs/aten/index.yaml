op: index
doc: Picks elements by integer tensors, one for each leading axis. None keeps an axis whole.
dtypes:
  T: [standard]
inputs:
  self: {shape: (*dims), dtype: T}
  indices: {list: true, optional_items: true, dtype: [int32, int64]}
let:
  axes: (axis for axis, i in enumerate(indices) if given(i))
  picked: broadcast(i.shape for i in indices if given(i))
  kept: remove(dims, axes)
  # What is picked takes the place of adjacent axes, and otherwise comes first.
  place: axes[0] if axes[-1] - axes[0] == len(axes) - 1 else 0
  selection: (*kept[:place], *picked, *kept[place:])
require:
  - check: 1 <= len(axes) and len(indices) <= len(dims)
    message: there must be an index, and at most {len(dims)} places in the list
  - check: numel(picked) == 0 or all(dims[axis] > 0 for axis in axes)
    message: nothing can be picked from an empty axis
outputs:
  output: selection
reference: {torch: aten.index.Tensor}
examples:
  - {inputs: {self: [4, 5, 6], indices: [null, [2, 3]]}, outputs: {output: [4, 2, 3, 6]}}
  - {inputs: {self: [4, 5, 6, 7], indices: [null, [2], null, [1]]}, outputs: {output: [2, 4, 6]}}
---
op: index_put
extends: index
doc: A copy in which `values` replace, or add to, the elements that `index` would pick.
attrs:
  accumulate: {type: bool, default: false}
inputs:
  values: {dtype: T}
require:
  - ...
  - check: broadcast(values.shape, selection) == selection
    message: values {values.shape} do not broadcast to {selection}
outputs:
  output: dims
reference: {torch: aten.index_put}
examples:
  - {inputs: {self: [4, 5], indices: [null, [2]], values: [4, 1]}, outputs: {output: [4, 5]}}
  - {inputs: {self: [4, 5], indices: [null, [2]], values: [3, 4, 2]}, error: do not broadcast}
