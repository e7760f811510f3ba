op: BatchNormStats
doc: The mean and the inverse standard deviation of each channel, on one device.
attrs:
  eps: float
inputs:
  input: {shape: "(_, C, *_)", dtype: [float16, float32]}
outputs:
  mean_out: {shape: (C), dtype: float32}
  invstd_out: {shape: (C), dtype: float32}
reference: none
examples:
  - {inputs: {input: [2, 3, 5]}, attrs: {eps: 0.1}, outputs: {mean_out: [3], invstd_out: [3]}}
---
op: BatchNormReduceGrad
doc: The sums over each channel that a batch norm's gradient needs from one device.
attrs:
  input_g: bool
  weight_g: bool
  bias_g: bool
inputs:
  dout: {shape: "(N, C, *spatial)", dtype: all}
  input: {shape: "(N, C, *spatial)", dtype: all}
  mean: {shape: "(C)", dtype: all}
  invstd: {shape: "(C)", dtype: all}
  weight: {shape: "(C)", dtype: all}
outputs:
  sum_dy_out: {shape: (C), dtype: input.dtype}
  sum_dy_xmu_out: {shape: (C), dtype: input.dtype}
  grad_weight_out: {shape: (C), dtype: weight.dtype}
  grad_bias_out: {shape: (C), dtype: weight.dtype}
reference: none
---
op: BatchNormElemtGrad
doc: The gradient of a batch norm's input, from the sums over all devices.
inputs:
  dout: {shape: "(N, C, *spatial)", dtype: all}
  input: {shape: "(N, C, *spatial)", dtype: all}
  mean: {shape: "(C)", dtype: all}
  invstd: {shape: "(C)", dtype: all}
  weight: {shape: "(C)", dtype: all}
  sumd_dy: {shape: "(C)", dtype: all}
  sum_dy_xmu: {shape: "(C)", dtype: all}
  count: {dtype: all}
outputs:
  input_grad: {shape: "(N, C, *spatial)", dtype: input.dtype}
reference: none
