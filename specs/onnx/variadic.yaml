op: Max
since: 6
doc: The greatest of any number of tensors, element by element. They broadcast.
dtypes:
  T: [ieee, integer since 12, bfloat16 since 13]
inputs:
  data_0: {dtype: T, variadic: true}
let:
  out: broadcast(x.shape for x in data_0) if opset >= 8 else same(x.shape for x in data_0)
outputs:
  max:
    shape: out
    value: (greatest((at(x, i) for x in data_0)) for i in indices(max.shape))
examples:
  - {inputs: {data_0: [{value: [1, 5]}, {value: [3]}]}, outputs: {max: {value: [3, 5]}}}
---
op: Min
extends: Max
since: 6
doc: The least of any number of tensors, element by element. They broadcast.
outputs:
  max: null
  min:
    shape: out
    value: (least((at(x, i) for x in data_0)) for i in indices(min.shape))
examples:
  - {inputs: {data_0: [{value: [1, 5]}, {value: [3]}]}, outputs: {min: {value: [1, 3]}}}
---
op: Sum
since: 6
doc: Adds any number of tensors, which broadcast.
dtypes:
  T: [ieee, bfloat16 since 13]
inputs:
  data_0: {dtype: T, variadic: true}
let:
  out: broadcast(x.shape for x in data_0) if opset >= 8 else same(x.shape for x in data_0)
outputs:
  sum: out
examples:
  - {inputs: {data_0: [[2, 1], [3], []]}, outputs: {sum: [2, 3]}}
---
op: Mean
extends: Sum
since: 6
doc: Averages any number of tensors, which broadcast.
outputs:
  sum: null
  mean: out
examples:
  - {inputs: {data_0: [[2, 1], [3], []]}, outputs: {mean: [2, 3]}}
