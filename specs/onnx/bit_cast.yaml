op: BitCast
since: 26
doc: Reads each element's bits as another dtype of the same width.
attrs:
  to: {type: dtype, choices: [numeric, complex, bool, bfloat16, narrow]}
dtypes:
  T1: [numeric, complex, bool, bfloat16, narrow]
inputs:
  input: {dtype: T1}
require:
  - check: bit_width(to) == bit_width(T1)
    message: "{T1} and {to} differ in width"
outputs:
  output: {shape: input.shape, dtype: to}
examples:
  - inputs: {input: {shape: [2], dtype: float32}}
    attrs: {to: int32}
    outputs: {output: {shape: [2], dtype: int32}}
  - {inputs: {input: {shape: [2], dtype: float32}}, attrs: {to: int64}, error: differ in width}
