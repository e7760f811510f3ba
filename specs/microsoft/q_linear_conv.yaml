op: QLinearConv
extends: onnx.QLinearConv
doc: ONNX's QLinearConv, on images whose channels may come last.
attrs:
  channels_last: {type: bool, default: false}
inputs:
  x: {shape: null}
cases:
  - when: channels_last
    inputs: {x: "(N, *spatial, C * group)"}
  - inputs: {x: "(N, C * group, *spatial)"}
outputs:
  y: (N, *out, M) if channels_last else (N, M, *out)
examples:
  - inputs:
      {x: [1, 7, 7, 3], x_scale: [], x_zero_point: [], w: [2, 3, 3, 3], w_scale: [],
       w_zero_point: [],
       y_scale: [], y_zero_point: []}
    attrs: {channels_last: true}
    outputs: {y: [1, 5, 5, 2]}
