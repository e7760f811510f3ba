op: Add
doc: Adds two tensors element by element, with broadcasting.
inputs:
  input: {dtype: [numeric, bool]}
  other: {dtype: [numeric, bool]}
let:
  T: promote(input, other)
require:
  - check: T != bool
    message: two truth values cannot be added
  - check: T in mixable or input.dtype != int64 and other.dtype != int64
    message: an integer cannot be added to a tensor of {T}
outputs:
  output: {shape: "broadcast(input.shape, other.shape)", dtype: T}
examples:
  - {inputs: {input: [2, 1, 4], other: [3, 1]}, outputs: {output: [2, 3, 4]}}
  - {inputs: {input: [null, 1], other: [3, null]}, outputs: {output: [3, null]}}
  - inputs: {input: {shape: [2], dtype: float32}, other: {shape: [2], dtype: int32}}
    outputs: {output: {shape: [2], dtype: float32}}
  - inputs: {input: {shape: [2], dtype: float16}, other: 1.0}
    outputs: {output: {shape: [2], dtype: float16}}
