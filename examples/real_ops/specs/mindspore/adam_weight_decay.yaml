op: AdamWeightDecay
doc: One step of AdamW, which updates a parameter and its two moments in place.
attrs:
  use_locking: {type: bool, default: false}
dtypes:
  T: [float16, float32]
  Moment: [float16, float32]
inputs:
  var: {shape: (*dims), dtype: T}
  m: {shape: (*dims), dtype: Moment}
  v: {shape: (*dims), dtype: Moment}
  lr: {dtype: float32}
  beta1: {dtype: float32}
  beta2: {dtype: float32}
  epsilon: {dtype: float32}
  decay: {dtype: float32}
  gradient: {shape: (*dims), dtype: T}
require:
  - check: all(numel(x) == 1 for x in (lr, beta1, beta2, epsilon, decay))
    message: lr, beta1, beta2, epsilon and decay must each be one number
outputs:
  var: {alias: var}
  m: {alias: m}
  v: {alias: v}
reference:
  lenient:
    - rule: (*dims)
      when: all(numel(x) == numel(var) for x in (m, v, gradient))
      reason: The kernel reads each tensor as a flat list.
sample:
  beta1.shape: [[], [1]]
  beta2.shape: [[], [1]]
  epsilon.shape: [[], [1]]
  decay.shape: [[], [1]]
examples:
  - inputs:
      {var: [4, 3], m: [4, 3], v: [4, 3], lr: 0.001, beta1: 0.9, beta2: 0.999, epsilon: 1e-8,
       decay: 0.0, gradient: [4, 3]}
    outputs: {var: [4, 3], m: [4, 3], v: [4, 3]}
