op: Describe
attrs:
  class: {type: bool, default: false}
  gain: {type: float, default: 1.5, min: 0, max: 8}
  weights: {type: floats, optional: true}
  tags: {type: strs, optional: true}
  to: {type: dtype, choices: [int32, int64], default: int64}
  format: {type: layout, choices: [NCHW, NHWC], default: NCHW}
  filler: {type: tensor, optional: true}
inputs:
  x: {shape: "(N, C, H, W)", layout: format}
  mask: {shape: "(*_)", dtype: bool, optional: true}
  bias: {shape: "(C,)", optional: true}
outputs:
  dims: {shape: "(4,)", dtype: to, value: "(N, C, floor(H * gain), W)"}
  found: {shape: "(unknown(max=N),)", optional: true}
