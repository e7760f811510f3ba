op: Dense
doc: Multiplies by the transposed weight and adds a bias. A weight of one dim gives one number for each row.
dtypes:
  T: [real, complex]
inputs:
  input: {shape: "(*batch, K)", dtype: T}
  weight: {shape: "(*units, K)", dtype: T}
  bias: {dtype: T, optional: true}
require:
  - len(units) <= 1
  - check: not given(bias) or stretches_to(bias.shape, units)
    message: bias does not broadcast to {units}
outputs:
  output: (*batch, *units)
reference: none
examples:
  - {inputs: {input: [null, 7, 8], weight: [5, 8], bias: [5]}, outputs: {output: [null, 7, 5]}}
