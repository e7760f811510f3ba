op: QLinearSigmoid
doc: The sigmoid of each element of a quantized tensor, quantized again.
dtypes:
  T: [byte]
inputs:
  X: {dtype: T}
  X_scale: {dtype: float32}
  X_zero_point: {dtype: T, optional: true}
  Y_scale: {dtype: float32}
  Y_zero_point: {dtype: T, optional: true}
require:
  - per_tensor(X_scale, X_zero_point)
  - per_tensor(Y_scale, Y_zero_point)
outputs:
  Y: X.shape
reference:
  wrong:
    - {when: not given(Y_zero_point), error: crashed, reason: It reads past the node's inputs.}
examples:
  - {inputs: {X: [2, 3], X_scale: [], Y_scale: []}, outputs: {Y: [2, 3]}}
---
op: QLinearLeakyRelu
extends: QLinearSigmoid
doc: Scales each negative element of a quantized tensor by alpha, and quantizes the result.
attrs:
  alpha: {type: float, default: 0.01}
examples:
  - {inputs: {X: [2, 3], X_scale: [], Y_scale: []}, attrs: {alpha: 0.2}, outputs: {Y: [2, 3]}}
---
op: QLinearSoftmax
extends: QLinearSigmoid
doc: Turns quantized scores along an axis into quantized shares of 1.
rename: {X_zero_point: x_zero_point, Y_scale: y_scale, Y_zero_point: y_zero_point}
attrs:
  axis: {type: int, default: -1, min: -X.rank, max: X.rank - 1}
  opset_: {type: int, doc: "The opset of the Softmax that it stands for. A node calls it `opset`."}
inputs:
  y_zero_point: {optional: false}
reference:
  wrong: null
  lenient:
    - {rule: per_tensor, reason: The first element is taken.}
examples:
  - inputs: {X: [2, 3], X_scale: [], y_scale: [], y_zero_point: []}
    attrs: {opset_: 13}
    outputs: {Y: [2, 3]}
