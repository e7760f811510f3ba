op: StringSplit
since: 20
doc: Splits each string into parts along a new last dim, and counts them.
attrs:
  delimiter: {type: str, optional: true}
  maxsplit: {type: int, optional: true}
inputs:
  X: {shape: "(*dims,)", dtype: string}
let:
  parts: >-
    0 if numel(X) == 0
    else unknown(max=maxsplit + 1) if given(maxsplit) and maxsplit >= 0 else unknown()
outputs:
  Y: (*dims, parts)
  Z: {shape: dims, dtype: int64}
examples:
  - {inputs: {X: [2, 3]}, attrs: {maxsplit: 2}, outputs: {Y: [2, 3, null], Z: [2, 3]}}
  - {inputs: {X: [0]}, outputs: {Y: [0, 0], Z: [0]}}
