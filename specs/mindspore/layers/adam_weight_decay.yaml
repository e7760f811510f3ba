op: AdamWeightDecay
doc: One step of AdamW, which updates a parameter and its two moments in place.
attrs:
  use_locking: {type: bool, default: false}
dtypes:
  Moment: [signed, unsigned, floats, complex64]
inputs:
  var: {shape: "(*dims)", dtype: [signed, unsigned, floats, complex64], written: true}
  m: {shape: "(*dims)", dtype: Moment, written: true}
  v: {shape: "(*dims)", dtype: Moment, written: true}
  lr: {dtype: mixable}
  beta1: {dtype: mixable}
  beta2: {dtype: mixable}
  epsilon: {dtype: mixable}
  decay: {dtype: mixable}
  gradient: {shape: "(*dims)", dtype: all}
require:
  - check: promote(var, gradient) == var.dtype
    message: a gradient of {gradient.dtype} cannot be cast to {var.dtype}
  - check: promote(lr, beta1, beta2, epsilon, decay) == float32
    message: lr, beta1, beta2, epsilon and decay must promote to float32
  - check: all(numel(x) == 1 for x in (lr, beta1, beta2, epsilon, decay))
    message: lr, beta1, beta2, epsilon and decay must each be one number
outputs:
  new_var: {shape: dims, dtype: var.dtype}
  new_m: {shape: dims, dtype: Moment}
  new_v: {shape: dims, dtype: Moment}
reference:
  lenient:
    - rule: (*dims)
      when: all(numel(x) == numel(var) for x in (m, v, gradient))
      reason: The kernel reads each tensor as a flat list.
sample:
  m.dtype: [float16, float32]
  lr.shape: [[], [1]]
  beta1.shape: [[], [1]]
  beta2.shape: [[], [1]]
  epsilon.shape: [[], [1]]
  decay.shape: [[], [1]]
  lr.dtype: [float32]
  beta1.dtype: [float32]
  beta2.dtype: [float32]
  epsilon.dtype: [float32]
  decay.dtype: [float32]
examples:
  - inputs:
      {var: [4, 3], m: [4, 3], v: [4, 3], lr: [], beta1: [], beta2: [], epsilon: [], decay: [],
       gradient: [4, null]}
    outputs: {new_var: [4, 3], new_m: [4, 3], new_v: [4, 3]}
