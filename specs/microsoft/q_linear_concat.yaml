op: QLinearConcat
doc: Joins quantized tensors along an axis, and quantizes them alike.
attrs:
  axis: int
dtypes:
  T8: [byte]
inputs:
  Y_scale: {dtype: float32}
  Y_zero_point: {dtype: T8}
  inputs: {variadic: true, doc: "Each tensor, its scale and its zero point."}
let:
  parts: (x.shape for i, x in enumerate(inputs) if i % 3 == 0)
  others: same(remove(part, axis_index(axis, len(part))) for part in parts)
require:
  - {check: len(inputs) % 3 == 0, message: each tensor needs a scale and a zero point}
  - check: all(x.dtype == (float32 if i % 3 == 1 else T8) for i, x in enumerate(inputs))
    message: each scale's dtype must be float32, and that of the other inputs {T8}
  - all(is_scalar(x) for i, x in enumerate(inputs) if i % 3 != 0)
  - per_tensor(Y_scale, Y_zero_point)
outputs:
  Y: {shape: "insert(others, axis, sum(part[axis] for part in parts))", dtype: T8}
reference:
  lenient:
    - {rule: per_tensor, reason: The first element is taken.}
    - {rule: is_scalar, reason: The first element is taken.}
sample:
  inputs.dtype: [uint8, int8, float32]
examples:
  - inputs: {Y_scale: [], Y_zero_point: [], inputs: [[2, 3], [], [], [2, 4], [], []]}
    attrs: {axis: 1}
    outputs: {Y: [2, 7]}
