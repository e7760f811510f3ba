op: Identity
doc: Gives its input unchanged.
dtypes:
  T: [any_type]
inputs:
  input: {dtype: T}
outputs:
  output: {shape: input.shape, value: input.value, value_range: value_range(input)}
examples:
  - {inputs: {input: {value: [2, 3]}}, outputs: {output: {value: [2, 3]}}}
