op: Shape
doc: The dims of a tensor, as a tuple.
inputs:
  input_x: {}
outputs:
  output: {type: ints, value: input_x.shape}
examples:
  - {inputs: {input_x: [2, null, 4]}, outputs: {output: [2, null, 4]}}
