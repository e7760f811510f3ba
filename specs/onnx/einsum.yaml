op: Einsum
since: 12
doc: Sums products of the operands' elements, as an equation in Einstein's notation says.
attrs:
  equation: str
dtypes:
  T: [numeric, bfloat16 since 28]
inputs:
  Inputs: {dtype: T, variadic: true}
outputs:
  Output: einsum(equation, (x.shape for x in Inputs))
sample:
  equation:
    ["ij,jk->ik", "bij, bjk", "ii", "Ba->aB", "...ii->...i", "i...,i...->...", "a,ab,b->", "...,..."]
reference:
  wrong:
    - error: Ellipsis for input
      reason: ONNX wants ellipses of one rank. The spec broadcasts them, as the evaluator does.
examples:
  - inputs: {Inputs: [[1, 2, 3], [5, 3, 4]]}
    attrs: {equation: "...ab,...bc->...ac"}
    outputs: {Output: [5, 2, 4]}
  - {inputs: {Inputs: [[2, 3]]}, attrs: {equation: ba}, outputs: {Output: [3, 2]}}
