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
  lr: {shape: (), dtype: float32}
  beta1: {shape: (), dtype: float32}
  beta2: {shape: (), dtype: float32}
  epsilon: {shape: (), dtype: float32}
  decay: {shape: (), dtype: float32}
  gradient: {shape: (*dims), dtype: T}
outputs:
  var: {alias: var}
  m: {alias: m}
  v: {alias: v}
examples:
  - inputs:
      {var: [4, 3], m: [4, 3], v: [4, 3], lr: 0.001, beta1: 0.9, beta2: 0.999, epsilon: 1e-8,
       decay: 0.0, gradient: [4, 3]}
    outputs: {var: [4, 3], m: [4, 3], v: [4, 3]}
