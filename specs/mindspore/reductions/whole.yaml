op: MedianExt
doc: The middle one of all elements.
inputs:
  input: {dtype: all}
outputs:
  out: ()
reference: none
examples:
  - {inputs: {input: [2, null]}, outputs: {out: []}}
---
op: [Max, Min]
extends: MedianExt
doc: The greatest or the least of all elements.
require:
  - check: 0 not in input.shape
    message: an empty input has no extreme
---
op: AllFinite
doc: One flag for all the tensors, which tells whether any holds an infinity or NaN.
inputs:
  tensors: {list: true, allow_empty: true}
outputs:
  out: {shape: (), dtype: bool}
reference: none
