op: OneHot
doc: Adds an axis of classes, along which each index is marked.
attrs:
  axis: {type: int, default: -1, min: -1, max: len(dims)}
dtypes:
  T: [float16, float32, index_type]
inputs:
  indices: {shape: (*dims), dtype: index_type}
  depth: {type: int, shape: (), dtype: index_type, values: {min: 0}}
  on_value: {dtype: T}
  off_value: {dtype: T}
require:
  - 0 not in dims
  - numel(on_value) == 1 and numel(off_value) == 1
outputs:
  output: {shape: "insert(dims, axis, depth.value[0])", dtype: T}
reference:
  lenient:
    - {rule: numel(on_value), reason: The CPU kernel reads the first element and ignores the rest.}
    - rule: its rank must be 0
      when: numel(depth) == 1 and depth.rank > 0
      reason: Any tensor of one element passes for a number.
examples:
  - {inputs: {indices: [null], on_value: [], off_value: []}, attrs: {depth: 10}, outputs: {output: [null, 10]}}
---
op: OneHotExt
doc: Adds an axis of classes, along which each index is marked.
signature: [tensor, num_classes, on_value, off_value, axis]
attrs:
  num_classes: {type: int, min: -1, doc: "With -1, one more than the greatest index."}
  axis: {type: int, default: -1, min: -1, max: len(dims)}
inputs:
  tensor: {shape: (*dims), dtype: index_type}
  on_value: {dtype: all}
  off_value: {dtype: all}
require:
  - 0 not in dims
  - numel(on_value) == 1 and numel(off_value) == 1
outputs:
  output: insert(dims, axis, unknown() if num_classes == -1 else num_classes)
reference: none
