op: InnerIndex
doc: >-
  Picks elements by integer tensors, one for each leading axis, which are broadcast together. An
  index with nine dims of 0 keeps its axis whole.
dtypes:
  T: [all]
inputs:
  input: {shape: (*dims), dtype: T}
  indices: {list: true}
let:
  whole: fill(0, 9)
  axes: (axis for axis, i in enumerate(indices) if i.shape != whole)
  picked: broadcast(i.shape for i in indices if i.shape != whole)
  kept: remove(dims, axes)
  # What is picked takes the place of adjacent axes, and otherwise comes first.
  place: axes[0] if axes[-1] - axes[0] == len(axes) - 1 else 0
  selection: (*kept[:place], *picked, *kept[place:])
require:
  - check: all(i.dtype in index_type for i in indices if i.shape != whole)
    message: the indices must be int32 or int64
  - check: 1 <= len(axes) and len(indices) <= len(dims)
    message: there must be an index, and at most {len(dims)} places in the list
  - check: numel(picked) == 0 or all(dims[axis] > 0 for axis in axes)
    message: nothing can be picked from an empty axis
outputs:
  output: selection
sample:
  indices.dtype: [int32, int64]
  indices.shape: [[], [0], [1], [2], [3], [2, 1], [2, 3], [0, 0, 0, 0, 0, 0, 0, 0, 0]]
reference: none
examples:
  - {inputs: {input: [4, 5, 6], indices: [[2, 3], [3]]}, outputs: {output: [2, 3, 6]}}
  - inputs: {input: [4, 5, 6], indices: [[0, 0, 0, 0, 0, 0, 0, 0, 0], [2]]}
    outputs: {output: [4, 2, 6]}
---
op: InnerInplaceIndexPut
extends: InnerIndex
doc: Writes, or adds, the values to the elements that InnerIndex would pick.
attrs:
  accumulate: {type: bool, default: false}
inputs:
  values: {dtype: T}
require:
  - ...
  - check: stretches_to(values.shape, selection)
    message: the values {values.shape} do not stretch to {selection}
outputs:
  output: {shape: null, alias: input}
---
op: Index
extends: InnerIndex
doc: As InnerIndex, but an index may also be a mask, which spans as many axes as it has dims.
let:
  spans: (i.rank if i.dtype in (bool, uint8) else 1 for i in indices)
  starts: (0, *accumulate(spans))
  axes: >-
    (axis for at, i in enumerate(indices) if i.shape != whole
     for axis in range(starts[at], starts[at + 1]))
  picked: >-
    broadcast((unknown(max=numel(i)),) if i.dtype in (bool, uint8) else i.shape
              for i in indices if i.shape != whole)
require:
  - check: all(i.dtype in (int32, int64, bool, uint8) for i in indices if i.shape != whole)
    message: the indices must be int32, int64 or masks
  - check: 1 <= len(axes) and 0 not in spans and sum(spans) <= len(dims)
    message: the indices must span at least one axis each, and at most {len(dims)} in all
  - check: >-
      all(i.shape == dims[starts[at]:starts[at + 1]]
          for at, i in enumerate(indices) if i.dtype in (bool, uint8))
    message: a mask must have the dims of the axes that it spans
  - check: >-
      all(dims[axis] > 0 for axis in axes)
      or any(numel(i) == 0 for i in indices if i.shape != whole)
    message: nothing can be picked from an empty axis
sample:
  indices.dtype: [int32, int64, bool]
examples:
  - {inputs: {input: [4, 5, 6], indices: [{shape: [4, 5], dtype: bool}]}, outputs: {output: [null, 6]}}
---
op: InplaceIndexPut
extends: Index
doc: Writes, or adds, the values to the elements that Index would pick.
attrs:
  accumulate: {type: bool, default: false}
inputs:
  values: {dtype: T}
require:
  - ...
  - check: stretches_to(values.shape, selection)
    message: the values {values.shape} do not stretch to {selection}
outputs:
  output: {shape: null, alias: input}
