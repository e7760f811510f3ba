op: ApplyCamePart1
doc: The first step of the CAME optimizer, which sums a matrix's squares by row, by column and in all.
attrs:
  eps: float
inputs:
  grad: {shape: "(rows, columns)", dtype: [float16, bfloat16, float32]}
outputs:
  sum_grad_r: {shape: (rows), dtype: float32}
  sum_grad_c: {shape: (columns), dtype: float32}
  sum_grad_rc: {shape: (), dtype: float32}
reference: none
examples:
  - {inputs: {grad: [2, 3]}, attrs: {eps: 0.1}, outputs: {sum_grad_r: [2], sum_grad_c: [3], sum_grad_rc: []}}
