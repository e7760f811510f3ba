op: SparseSoftmaxCrossEntropyWithLogits
doc: The mean cross entropy between scores and the indices of their classes, or its gradient.
attrs:
  is_grad: {type: bool, default: false}
inputs:
  features: {shape: "(N, classes)", dtype: [float16, float32]}
  labels: {shape: "(N,)", dtype: index_type, values: {min: 0, max: classes - 1}}
outputs:
  output: (N, classes) if is_grad else ()
reference:
  wrong:
    - {when: N == 0 or classes == 0, reason: The CPU kernel takes no empty batch.}
  lenient:
    - {rule: at most classes - 1, when: max(labels.value) == classes, reason: Its check of the labels is off by one.}
examples:
  - {inputs: {features: [8, 10], labels: [8]}, outputs: {output: []}}
  - {inputs: {features: [null, 10], labels: [8]}, attrs: {is_grad: true}, outputs: {output: [8, 10]}}
  - {inputs: {features: [8, 10], labels: [7]}, error: N is 8}
