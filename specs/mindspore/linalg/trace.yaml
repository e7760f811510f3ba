op: Trace
doc: The sum of a matrix's main diagonal.
inputs:
  input: {shape: "(_, _)", dtype: [signed, unsigned, complex, float16, float32, float64]}
outputs:
  output: ()
---
op: TraceExt
extends: Trace
inputs:
  input: {dtype: mixable}
outputs:
  output: {shape: (), dtype: summed_as(input.dtype)}
reference: none
---
op: TraceV2
doc: The sum of a diagonal of the matrices that two axes span.
attrs:
  offset: {type: int, default: 0}
  axis1: {type: int, default: 1, min: -len(dims), max: len(dims) - 1}
  axis2: {type: int, default: 0, min: -len(dims), max: len(dims) - 1}
  dtype: {type: dtype, choices: [all], optional: true}
inputs:
  input: {shape: (*dims), dtype: all}
let:
  widened: int64 if input.dtype in signed or input.dtype in (uint8, uint16, uint32) else input.dtype
  first: axis_index(axis1, len(dims))
  second: axis_index(axis2, len(dims))
  rest: (dims[i] if i < first else dims[i + 1] for i in range(len(dims) - 1))
require:
  - check: first != second
    message: axis1 and axis2 are the same axis
outputs:
  output:
    # Written dim by dim, so that equal dims stay known where an axis is not.
    shape: >-
      (rest[i] if i < (second - 1 if second > first else second) else rest[i + 1]
       for i in range(len(dims) - 2))
    dtype: dtype if given(dtype) else widened
examples:
  - {inputs: {input: [3, 5, 7]}, outputs: {output: [7]}}
---
op: TraceV2Grad
doc: Spreads the gradient of each trace over its diagonal, in a tensor of the given shape.
attrs:
  offset: {type: int, default: 0}
  axis1: {type: int, default: 1, min: -rank, max: rank - 1}
  axis2: {type: int, default: 0, min: -rank, max: rank - 1}
inputs:
  dout: {dtype: all}
  shape: {shape: (rank), dtype: index_type, values: {min: 0}}
require:
  - check: are_distinct_axes((axis1, axis2), shape.value)
    message: axis1 and axis2 are the same axis
  - check: dout.shape == remove(shape.value, (axis1, axis2))
    message: dout {dout.shape} does not hold the traces of {shape.value}
outputs:
  din: shape.value
reference:
  lenient:
    - {rule: axis1, reason: The CPU kernel does not check the axes.}
    - {rule: axis2 must be, reason: The CPU kernel does not check the axes.}
    - {rule: does not hold the traces, reason: Nor the gradient's shape.}
