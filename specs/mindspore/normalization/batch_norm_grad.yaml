op: BatchNormGrad
doc: The gradients of BatchNorm's input, scale and bias.
attrs:
  is_training: {type: bool, default: false}
  epsilon: {type: float, default: 1.0e-5}
  data_format: {type: layout, default: NCHW, choices: {NCHW: 0, NHWC: 1}}
inputs:
  dout: {shape: "(N, C, *spatial)", dtype: all, layout: data_format}
  x: {shape: "(N, C, *spatial)", dtype: all, layout: data_format}
  scale: {shape: "(C)", dtype: all}
  saved_mean: {shape: "(C)", dtype: all}
  saved_variance: {shape: "(C)", dtype: all}
  reserve: {dtype: all}
require:
  - len(spatial) <= 2
  - 0 < epsilon <= 1
outputs:
  dx: {shape: "(N, C, *spatial)", dtype: x.dtype, layout: data_format}
  dscale: {shape: (C), dtype: scale.dtype}
  dbias: {shape: (C), dtype: scale.dtype}
reference:
  lenient:
    - {rule: "dout: ", reason: It does not compare the shapes.}
    - {rule: "x: (", reason: It does not compare the shapes.}
    - {rule: "x: ", reason: It does not compare the shapes.}
    - {rule: "scale: ", reason: It does not compare the shapes.}
    - {rule: "saved_mean: ", reason: It does not compare the shapes.}
    - {rule: "saved_variance: ", reason: It does not compare the shapes.}
  wrong:
    - {when: "0 in x.shape", reason: The CPU kernel fails on an empty tensor.}
    - {when: "data_format == \"NHWC\"", reason: The CPU kernel takes the second dim for the channels.}
sample:
  dout.dtype: [float32]
  x.dtype: [float32]
  scale.dtype: [float32]
  saved_mean.dtype: [float32]
  saved_variance.dtype: [float32]
  reserve.dtype: [float32]
