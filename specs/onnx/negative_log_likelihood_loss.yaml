op: NegativeLogLikelihoodLoss
since: 12
doc: Minus the log-probability of each target class, weighted and perhaps reduced.
attrs:
  ignore_index: {type: int, optional: true}
  reduction: {type: str, choices: [none, sum, mean], default: mean}
dtypes:
  T: [ieee, bfloat16 since 22]
inputs:
  input: {shape: "(N, C, *spatial)", dtype: T}
  target: {shape: "(N, *spatial)", dtype: index_type}
  weight: {shape: "(C,)", dtype: T, optional: true}
require:
  - check: all(0 <= c < C or given(ignore_index) and c == ignore_index for c in target.value)
    message: a target is not one of the {C} classes
outputs:
  loss: (N, *spatial) if reduction == "none" else ()
reference:
  wrong:
    - {when: C == 0, reason: It looks up class 0 for an ignored target.}
  lenient:
    - rule: is not one of the
      when: any(c < 0 for c in target.value)
      reason: A negative class counts from the end.
    - {rule: "(C,)", reason: Only the weights that are looked up must exist.}
examples:
  - {inputs: {input: [3, 5, 2], target: [3, 2]}, attrs: {reduction: none}, outputs: {loss: [3, 2]}}
  - inputs: {input: [2, 5], target: {value: [4, -100]}}
    attrs: {ignore_index: -100}
    outputs: {loss: []}
