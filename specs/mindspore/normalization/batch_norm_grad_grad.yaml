op: BatchNormGradGrad
doc: The gradients of BatchNormGrad's x, dout and scale, from those of its three results.
attrs:
  is_training: {type: bool, default: false}
  epsilon: {type: float, default: 1.0e-5}
  data_format: {type: layout, default: NCHW, choices: {NCHW: 0, NHWC: 1}}
inputs:
  x: {shape: "(N, C, *spatial)", dtype: all, layout: data_format}
  dy: {shape: "(N, C, *spatial)", dtype: all, layout: data_format}
  scale: {shape: "(C)", dtype: all}
  saved_mean: {shape: "(C)", dtype: all}
  saved_variance: {shape: "(C)", dtype: all}
  dout_dx: {shape: "(N, C, *spatial)", dtype: all, layout: data_format}
  dout_dscale: {shape: "(C)", dtype: all}
  dout_dbias: {shape: "(C)", dtype: all}
require:
  - len(spatial) <= 2
  - 0 < epsilon <= 1
outputs:
  dx: {shape: "(N, C, *spatial)", layout: data_format}
  ddy: {shape: "(N, C, *spatial)", dtype: dy.dtype, layout: data_format}
  dscale: {shape: (C), dtype: scale.dtype}
reference:
  lenient:
    - {rule: "dy: (", reason: It does not compare the shapes.}
    - {rule: "dy: ", reason: It does not compare the shapes.}
    - {rule: "dout_dx: (", reason: It does not compare the shapes.}
    - {rule: "dout_dx: ", reason: It does not compare the shapes.}
    - {rule: "dout_dscale: ", reason: It does not compare the shapes.}
    - {rule: "scale: ", reason: It does not compare the shapes.}
    - {rule: "saved_mean: ", reason: It does not compare the shapes.}
    - {rule: "saved_variance: ", reason: It does not compare the shapes.}
    - {rule: "dout_dbias: ", reason: It does not compare the shapes.}
  wrong:
    - {when: "0 in x.shape", reason: The CPU kernel fails on an empty tensor.}
    - {when: "data_format == \"NHWC\"", reason: The CPU kernel takes the second dim for the channels.}
sample:
  x.dtype: [float32]
  dy.dtype: [float32]
  scale.dtype: [float32]
  saved_mean.dtype: [float32]
  saved_variance.dtype: [float32]
  dout_dx.dtype: [float32]
  dout_dscale.dtype: [float32]
  dout_dbias.dtype: [float32]
