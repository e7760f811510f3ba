op: Shape
doc: The dims of a tensor, as a tuple.
inputs:
  input_x: {dtype: all}
outputs:
  output: {type: ints, value: input_x.shape}
examples:
  - {inputs: {input_x: [2, null, 4]}, outputs: {output: [2, null, 4]}}
---
op: TensorShape
doc: The dims of a tensor, as a vector.
inputs:
  input_x: {dtype: all}
outputs:
  output: {shape: "(input_x.rank,)", dtype: int64, value: input_x.shape}
---
op: Rank
doc: How many dims a tensor has.
inputs:
  input_x: {dtype: all}
outputs:
  output: {type: int, value: input_x.rank}
