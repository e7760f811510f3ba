op: StringConcat
since: 20
doc: Joins strings pair by pair, with broadcasting.
inputs:
  X: {dtype: string}
  Y: {dtype: string}
outputs:
  Z: broadcast(X.shape, Y.shape)
examples:
  - {inputs: {X: [2, 1], Y: [3]}, outputs: {Z: {shape: [2, 3], dtype: string}}}
