op: SoftmaxCrossEntropyLoss
since: 12
doc: Minus the log-softmax of each label's score, weighted and perhaps reduced.
attrs:
  ignore_index: {type: int, optional: true}
  reduction: {type: str, choices: [none, sum, mean], default: mean}
dtypes:
  T: [ieee, bfloat16 since 13]
inputs:
  scores: {shape: "(N, C, *spatial)", dtype: T}
  labels: {shape: "(N, *spatial)", dtype: index_type}
  weights: {shape: "(C,)", dtype: T, optional: true}
require:
  - check: all(0 <= c < C or given(ignore_index) and c == ignore_index for c in labels.value)
    message: a label is not one of the {C} classes
outputs:
  output: (N, *spatial) if reduction == "none" else ()
  log_prob: {shape: "(N, C, *spatial)", optional: true}
reference:
  wrong:
    - {when: C == 0, reason: It looks up class 0 for an ignored label.}
    - {when: N == 0, error: shape, reason: Both kernels reshape an empty batch badly.}
  lenient:
    - rule: is not one of the
      when: any(c < 0 for c in labels.value)
      reason: A negative class counts from the end.
    - {rule: "(C,)", reason: Only the weights that are looked up must exist.}
examples:
  - inputs: {scores: [3, 5], labels: [3]}
    output_count: 2
    outputs: {output: [], log_prob: [3, 5]}
  - {inputs: {scores: [2, 5], labels: {value: [0, 5]}}, error: not one of the 5 classes}
