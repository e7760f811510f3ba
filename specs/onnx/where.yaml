op: Where
since: 9
doc: Takes X where the condition holds and Y elsewhere. All three broadcast.
dtypes:
  T: [basic, bfloat16 since 16]
inputs:
  condition: {dtype: bool}
  X: {dtype: T}
  Y: {dtype: T}
outputs:
  output:
    shape: broadcast(condition.shape, X.shape, Y.shape)
    dtype: T
    value: (at(X, i) if at(condition, i) else at(Y, i) for i in indices(output.shape))
examples:
  - {inputs: {condition: [4, 1, 1], X: [3, 1], Y: [2]}, outputs: {output: [4, 3, 2]}}
  - inputs: {condition: {value: [true, false]}, X: {value: [1]}, Y: {value: [8, 9]}}
    outputs: {output: {value: [1, 9]}}
