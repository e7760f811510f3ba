op: AddN
doc: Adds a list of tensors of one shape. A scalar and a vector of one element count as alike.
dtypes:
  T: [all]
inputs:
  x: {list: true, dtype: T}
cases:
  - when: all(is_scalar(item) for item in x)
    let:
      out: fill(1, x[0].rank)
  - let:
      out: same(item.shape for item in x)
outputs:
  output: {shape: out, dtype: T}
reference:
  wrong:
    - {when: len(x) == 1, reason: The CPU kernel needs two tensors.}
examples:
  - {inputs: {x: [[2, null], [null, 3]]}, outputs: {output: [2, 3]}}
