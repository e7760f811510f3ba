op: FusedConv
extends: onnx.Conv
doc: Convolves, adds a residual, and applies an activation.
attrs:
  activation: {type: str, optional: true}
  activation_params: {type: floats, optional: true}
dtypes:
  T: [ieee]
inputs:
  Z: {shape: "(N, M, *out)", dtype: T, optional: true}
reference:
  lenient:
    - {rule: "Z ", when: numel(X) == 0, reason: With nothing to convolve it does not read Z.}
sample:
  activation: [Relu, Sigmoid]
examples:
  - inputs: {X: [1, 3, 8, 8], W: [4, 3, 3, 3], Z: [1, 4, 6, 6]}
    attrs: {activation: Relu}
    outputs: {Y: [1, 4, 6, 6]}
---
op: NhwcFusedConv
extends: FusedConv
doc: FusedConv on images whose channels come last. The filters keep theirs second.
dtypes:
  T: [float16, float32]
inputs:
  X: {layout: NHWC}
  Z: {layout: NHWC}
outputs:
  Y: {layout: NHWC}
reference:
  onnxruntime: "*"
  kernel: kernels:inference
  lenient:
    - {reason: Shape inference leaves its checks to a kernel that needs a GPU.}
examples:
  - {inputs: {X: [1, 8, 8, 3], W: [4, 3, 3, 3]}, outputs: {Y: [1, 6, 6, 4]}}
---
op: NhwcConv
extends: onnx.Conv
doc: Convolves images with filters, both of which have their channels last.
dtypes:
  T: [ieee]
inputs:
  X: {layout: NHWC}
  W: {layout: NHWC}
outputs:
  Y: {layout: NHWC}
reference:
  onnxruntime: "*"
  kernel: kernels:inference
  lenient:
    - {reason: Shape inference leaves its checks to a kernel that needs a GPU.}
  wrong:
    - when: not given(kernel_shape)
      reason: It reads the filters as if their channels came second.
examples:
  - {inputs: {X: [1, 8, 8, 3], W: [4, 3, 3, 3]}, outputs: {Y: [1, 6, 6, 4]}}
