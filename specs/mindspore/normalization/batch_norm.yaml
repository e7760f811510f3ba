op: BatchNorm
doc: Normalizes each channel by the batch's statistics or by running ones, then scales and shifts it.
attrs:
  is_training: {type: bool, default: false}
  epsilon: {type: float, default: 1.0e-5}
  momentum: {type: float, min: 0, max: 1, default: 0.1}
  data_format: {type: layout, default: NCHW, choices: {NCHW: 0, NHWC: 1}}
dtypes:
  T: [float16, float32]
inputs:
  input_x: {shape: "(N, C, *spatial)", dtype: [float16, float32], layout: data_format}
  scale: {shape: "(C)", dtype: T}
  bias: {shape: "(C)", dtype: T}
  mean: {shape: "(C)", dtype: T}
  variance: {shape: "(C)", dtype: T}
require:
  - len(spatial) <= 2
  - 0 < epsilon <= 1
outputs:
  output_x: {shape: "(N, C, *spatial)", layout: data_format}
  batch_mean: {shape: (C), dtype: T}
  batch_variance: {shape: (C), dtype: T}
  reserve_space_1: {shape: (C), dtype: T}
  reserve_space_2: {shape: (C), dtype: T}
reference:
  lenient:
    - {rule: "mean: ", when: "is_training", reason: It does not check the running statistics in training.}
    - {rule: "variance: ", when: "is_training", reason: It does not check the running statistics in training.}
  wrong:
    - {when: "0 in input_x.shape", reason: The CPU kernel fails on an empty tensor.}
    - {when: "data_format == \"NHWC\"", reason: The CPU kernel takes the second dim for the channels.}
examples:
  - inputs: {input_x: [2, null, 5, 5], scale: [3], bias: [3], mean: [3], variance: [3]}
    outputs:
      {output_x: [2, 3, 5, 5], batch_mean: [3], batch_variance: [3], reserve_space_1: [3],
       reserve_space_2: [3]}
