op: Bernoulli
since: 15
doc: Draws a 1 with each element's probability, and otherwise a 0.
attrs:
  dtype: {type: dtype, optional: true, choices: [numeric, bool, bfloat16]}
  seed: {type: float, optional: true}
dtypes:
  T1: [drawable]
inputs:
  input: {dtype: T1, values: {min: 0, max: 1}}
outputs:
  output: {shape: input.shape, dtype: dtype if given(dtype) else T1}
examples:
  - {inputs: {input: [2, 3]}, attrs: {dtype: bool}, outputs: {output: {shape: [2, 3], dtype: bool}}}
