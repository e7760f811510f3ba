op: Regroup
attrs:
  parts: {type: int, min: 1, max: 4}
inputs:
  xs: {shape: "(_, C)", variadic: true}
let:
  rows: sum(x.shape[0] for x in xs)
require:
  - rows % parts == 0
outputs:
  ys: {shapes: "fill((rows // parts, C), parts)"}
