op: ScalarCast
doc: Turns a number into a truth value, an integer or a float.
attrs:
  input_x: number
  input_y: {type: dtype, choices: [bool, int64, float32, float64]}
outputs:
  output_data: {type: number, value: "cast(input_x, input_y)"}
reference: {mindspore: "*", kernel: scalar_kernels:cast}
examples:
  - {attrs: {input_x: 2.5, input_y: int64}, outputs: {output_data: 2}}
---
op: ScalarToTensor
doc: Makes a tensor of rank 0 that holds a number.
attrs:
  input_x: number
  dtype: {type: dtype, choices: [integer, ieee, complex, bool], optional: true}
outputs:
  output: {shape: (), dtype: dtype if given(dtype) else promote(input_x), value: "(input_x,)"}
reference:
  kernel: scalar_kernels:to_tensor
  wrong:
    - {error: out of bounds for, reason: NumPy 2 does not wrap an integer that the dtype cannot hold.}
examples:
  - {attrs: {input_x: 3}, outputs: {output: {shape: [], dtype: int64, value: [3]}}}
