op: [ListToTuple, TupleToList]
doc: The same integers, as a tuple in place of a list or the other way round.
inputs:
  x: {type: ints, shape: (_), dtype: signed}
outputs:
  output: {type: ints, value: x.value}
reference: none
---
op: TupleToTensor
doc: A vector of the integers of a tuple.
attrs:
  dtype: {type: dtype, choices: [signed, unsigned, ieee, complex, bool], optional: true}
inputs:
  input_tuple: {type: ints, shape: (n), dtype: int64}
require:
  - n >= 1
outputs:
  output: {shape: (n), dtype: dtype if given(dtype) else int64, value: input_tuple.value}
reference:
  lenient:
    - {rule: n >= 1, reason: Eager mode takes an empty tuple.}
examples:
  - {attrs: {input_tuple: [4, 5]}, outputs: {output: {shape: [2], dtype: int64, value: [4, 5]}}}
