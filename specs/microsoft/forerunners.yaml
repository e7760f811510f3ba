# ONNX has since taken these up, each with small changes.
op: GatherND
extends: onnx.GatherND@11
dtypes:
  T: [basic]
  Tind: [index_type]
inputs:
  indices: {dtype: Tind}
reference:
  lenient:
    - {rule: a row of 0 indices, reason: It gives all the data for each row.}
examples:
  - {inputs: {data: [4, 5, 6], indices: [3, 2]}, outputs: {output: [3, 6]}}
---
op: GridSample
extends: onnx.GridSample@16
rename: {grid: Grid}
dtypes:
  T1: [basic]
  T2: null
inputs:
  Grid: {dtype: T1}
examples:
  - {inputs: {X: [1, 3, 4, 4], Grid: [1, 6, 5, 2]}, outputs: {Y: [1, 3, 6, 5]}}
---
op: Trilu
extends: onnx.Trilu
rename: {input: X, output: Y}
dtypes:
  T: [numeric, bool, bfloat16]
examples:
  - {inputs: {X: [2, 3, 4]}, attrs: {upper: false}, outputs: {Y: [2, 3, 4]}}
---
op: Pad
extends: onnx.Pad@11
rename: {constant_value: value}
dtypes:
  T: [ieee]
inputs:
  pads: {shape: "(*row, 2 * n)"}
require:
  - ...
  - row in ((), (1,))
reference:
  wrong:
    - {when: data.rank == 0, reason: It pads no scalar.}
    - error: zero effective input extent
      reason: It wants something left to repeat along every axis.
examples:
  - {inputs: {data: [3, 4], pads: {value: [[1, 0, 2, 0]]}}, outputs: {output: [6, 4]}}
---
op: Range
extends: onnx.Range@11
rename: {output: Y}
dtypes:
  T: [float32, float64, int16, int32, int64]
inputs:
  delta: {optional: true}
let:
  step: delta.value[0] if given(delta) else 1
  count: max(ceil_div(limit.value[0] - start.value[0], step), 0)
  counted: (start.value[0] + i * step for i in range(count))
require:
  - is_scalar(start)
  - is_scalar(limit)
  - scalar_if_given(delta)
  - {check: step != 0, message: delta cannot be 0}
outputs:
  Y: {value_range: "spaced(start.value[0], step, count)"}
examples:
  - {inputs: {start: {value: 2}, limit: {value: 5}}, outputs: {Y: {value: [2, 3, 4]}}}
---
op: Unique
doc: >-
  Finds the distinct elements of a vector, which of them each element is, and how often each occurs.
dtypes:
  T: [basic]
inputs:
  x: {shape: (L), dtype: T}
let:
  count: unknown(min=min(L, 1), max=L)
outputs:
  y: (count)
  idx: {shape: (L), dtype: int64}
  counts: {shape: (count), dtype: int64}
examples:
  - {inputs: {x: [6]}, outputs: {y: [null], idx: [6], counts: [null]}}
---
op: ExpandDims
doc: Adds a dim of 1 at an axis of the output.
dtypes:
  T: [basic]
inputs:
  X: {dtype: T}
  axis: {dtype: int32, values: {min: -X.rank - 1, max: X.rank}}
require:
  - is_scalar(axis)
outputs:
  Y: {shape: "insert(X.shape, axis.value[0], 1)", value: X.value}
examples:
  - {inputs: {X: [2, 3], axis: {value: -1}}, outputs: {Y: [2, 3, 1]}}
