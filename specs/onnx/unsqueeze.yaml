op: Unsqueeze
doc: Adds dims of 1, at the listed axes of the output.
attrs:
  axes: ints
dtypes:
  T: [arranged]
inputs:
  data: {dtype: T}
outputs:
  expanded:
    shape: insert(data.shape, axis_index(axes, data.rank + len(axes)), 1)
    value: data.value
    value_range: value_range(data)
reference:
  wrong:
    - when: T not in numeric and (axes != sorted(axes) or min(axes, default=0) < 0)
      reason: Only the evaluator takes some of these dtypes, and it inserts the axes one by one.
examples:
  - {inputs: {data: [3, 4]}, attrs: {axes: [-1, 0]}, outputs: {expanded: [1, 3, 4, 1]}}
---
# ONNX allows a negative axis from here on. Exporters wrote one earlier, and runtimes take it.
since: 11
---
since: 13
attrs:
  axes: null
inputs:
  axes: {dtype: int64}
require:
  - axes.rank <= 1
outputs:
  expanded:
    shape: insert(data.shape, axis_index(axes.value, data.rank + numel(axes)), 1)
reference: null
examples:
  - {inputs: {data: [3, 4], axes: {value: [1]}}, outputs: {expanded: [3, 1, 4]}}
  - {inputs: {data: [3, 4], axes: {value: [0, -4]}}, error: twice}
