op: Squeeze
doc: Removes the listed dims, each of which must be 1, or else every dim of 1.
attrs:
  axes: {type: ints, optional: true, min: -len(dims), max: len(dims) - 1}
dtypes:
  T: [arranged]
inputs:
  data: {shape: (*dims), dtype: T}
let:
  listed: given(axes) and len(axes) > 0
  gone: axes if given(axes) else ()
require:
  - check: all(dims[a] == 1 for a in gone)
    message: the axes {gone} of {dims} are not all 1
outputs:
  squeezed:
    shape: remove(dims, gone) if listed else (d for d in dims if d != 1)
    value: data.value
    value_range: value_range(data)
ensure:
  - numel(squeezed) == numel(data)
reference:
  lenient:
    - {rule: name a position twice, reason: onnxruntime ignores a repeat.}
examples:
  - {inputs: {data: [1, 3, 1]}, outputs: {squeezed: [3]}}
  - {inputs: {data: [1, 3, 1]}, attrs: {axes: [1]}, error: not all 1}
---
# ONNX allows a negative axis from here on. Exporters wrote one earlier, and runtimes take it.
since: 11
---
since: 13
attrs:
  axes: null
inputs:
  axes:
    shape: (_)
    dtype: int64
    values: {min: -len(dims), max: len(dims) - 1}
    optional: true
let:
  listed: given(axes)
  gone: axes.value if given(axes) else ()
examples:
  - {inputs: {data: [1, 3, 1], axes: {value: [-1]}}, outputs: {squeezed: [1, 3]}}
