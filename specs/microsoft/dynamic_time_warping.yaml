op: DynamicTimeWarping
doc: The rows and the columns of the cheapest path from one corner of a matrix to the other.
inputs:
  input: {shape: "(*batch, M, N)", dtype: float32}
require:
  - batch in ((), (1,))
  - M >= 1 and N >= 1
outputs:
  output: {shape: "(2, unknown(min=max(M, N), max=M + N - 1))", dtype: int32}
reference:
  lenient:
    - {rule: M >= 1, reason: An empty matrix has an empty path.}
examples:
  - {inputs: {input: [4, 6]}, outputs: {output: [2, null]}}
