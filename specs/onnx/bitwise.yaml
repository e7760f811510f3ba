op: [BitwiseAnd, BitwiseOr, BitwiseXor]
since: 18
doc: Combines two tensors of integers bit by bit. The two broadcast.
dtypes:
  T: [integer]
inputs:
  A: {dtype: T}
  B: {dtype: T}
outputs:
  C: broadcast(A.shape, B.shape)
examples:
  - {inputs: {A: [2, 1], B: [3]}, outputs: {C: [2, 3]}}
---
op: BitwiseNot
since: 18
doc: Flips every bit.
dtypes:
  T: [integer]
inputs:
  X: {dtype: T}
outputs:
  Y: {shape: X.shape, value: (-1 - v for v in X.value)}
examples:
  - {inputs: {X: {dtype: uint8, value: [0, 5]}}, outputs: {Y: {value: [255, 250]}}}
---
op: BitShift
since: 11
doc: Shifts the bits of X by Y places. The two broadcast.
attrs:
  direction: {type: str, choices: [LEFT, RIGHT]}
dtypes:
  T: [unsigned, signed since 28]
inputs:
  X: {dtype: T}
  Y: {dtype: T}
outputs:
  Z: broadcast(X.shape, Y.shape)
examples:
  - {inputs: {X: [2, 1], Y: [3]}, attrs: {direction: LEFT}, outputs: {Z: [2, 3]}}
