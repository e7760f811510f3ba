# ONNX dropped these at opset 10. Converters from Caffe and Core ML wrote them, and onnxruntime runs them.
op: Affine
doc: alpha * x + beta of each element.
attrs:
  alpha: {type: float, default: 1}
  beta: {type: float, default: 0}
dtypes:
  T: [ieee]
inputs:
  X: {dtype: T}
outputs:
  Y: X.shape
examples:
  - {inputs: {X: [2, 3]}, outputs: {Y: [2, 3]}}
---
op: ParametricSoftplus
extends: Affine
doc: alpha * log(1 + exp(beta * x)) of each element.
attrs:
  alpha: {default: null}
  beta: {default: null}
examples:
  - {inputs: {X: [2, 3]}, attrs: {alpha: 2, beta: 0.5}, outputs: {Y: [2, 3]}}
---
op: ScaledTanh
extends: ParametricSoftplus
doc: alpha * tanh(beta * x) of each element.
rename: {X: input, Y: output}
examples:
  - {inputs: {input: [2, 3]}, attrs: {alpha: 2, beta: 0.5}, outputs: {output: [2, 3]}}
---
op: Scale
doc: Multiplies each element by a number.
attrs:
  scale: {type: float, default: 1}
dtypes:
  T: [ieee]
inputs:
  input: {dtype: T}
outputs:
  output: input.shape
examples:
  - {inputs: {input: [2, 3]}, outputs: {output: [2, 3]}}
---
op: ImageScaler
extends: Scale
doc: Multiplies an image by a number, and adds a bias to each channel.
attrs:
  bias: {type: floats, len: C}
inputs:
  input: {shape: "(N, C, H, W)"}
reference:
  lenient:
    - {rule: its rank must be 4, when: input.rank > 4, reason: Further dims are dropped.}
examples:
  - {inputs: {input: [1, 3, 4, 4]}, attrs: {bias: [0, 0, 1]}, outputs: {output: [1, 3, 4, 4]}}
---
op: Crop
doc: Cuts the borders off an image, or cuts out a given size from the top left border on.
attrs:
  border: {type: ints, len: 4, min: 0, doc: "Left, top, right and bottom."}
  scale: {type: ints, len: 2, min: 0, optional: true, doc: The height and the width to keep.}
dtypes:
  T: [ieee]
inputs:
  input: {shape: "(N, C, H, W)", dtype: T}
cases:
  - when: given(scale)
    let: {size: scale}
    require: ["border[1] + scale[0] <= H and border[0] + scale[1] <= W"]
  - let:
      size: (H - border[1] - border[3], W - border[0] - border[2])
    require:
      - {check: all(d >= 0 for d in size), message: "the borders {border} are wider than the image"}
outputs:
  output: (N, C, *size)
examples:
  - {inputs: {input: [1, 3, 8, 8]}, attrs: {border: [1, 2, 0, 1]}, outputs: {output: [1, 3, 5, 7]}}
