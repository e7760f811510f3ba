op: BiasAddGrad
doc: The gradient of a bias, which is the sum over all dims but the channels.
attrs:
  data_format: {type: str, default: NCHW, choices: {NCHW: 0, NHWC: 1, NCDHW: 14}}
inputs:
  dout: {shape: "(*dims)", dtype: all}
require:
  - 2 <= len(dims) <= 5
  - check: data_format != "NCDHW" or len(dims) == 5
    message: NCDHW needs 5 dims, but dout is {dims}
outputs:
  output: (dims[-1] if data_format == "NHWC" else dims[1],)
reference:
  wrong:
    - error: "last dimension size should greater than 1"
      reason: The CPU kernel refuses three dims of which the last is 1.
examples:
  - {inputs: {dout: [null, 3, 5]}, outputs: {output: [3]}}
