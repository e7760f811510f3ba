op: BiasAdd
doc: Adds one number to each channel.
attrs:
  data_format: {type: str, default: NCHW, choices: {NCHW: 0, NHWC: 1, NCDHW: 14}}
dtypes:
  T: [all]
inputs:
  input_x: {shape: "(*dims)", dtype: T}
  bias: {shape: "(C)", dtype: T}
let:
  axis: -1 if data_format == "NHWC" else 1
require:
  - 2 <= len(dims) <= 5
  - check: data_format != "NCDHW" or len(dims) == 5
    message: NCDHW needs 5 dims, but input_x is {dims}
  - check: dims[axis] == C
    message: input_x has {dims[axis]} channels, but bias has {C}
outputs:
  output: put(dims, axis, C)
examples:
  - {inputs: {input_x: [2, null, 5], bias: [3]}, outputs: {output: [2, 3, 5]}}
  - {inputs: {input_x: [2, 3, 5], bias: [3]}, attrs: {data_format: NHWC}, error: has 5 channels}
