op: ApplyMomentum
doc: Takes one step of gradient descent with momentum, in place.
attrs:
  use_nesterov: {type: bool, default: false}
  use_locking: {type: bool, default: false}
  gradient_scale: {type: float, default: 1.0}
dtypes:
  T: [signed, unsigned, float16, float32, float64, complex]
inputs:
  variable: {shape: (*dims), dtype: T}
  accumulation: {shape: (*dims), dtype: T, written: true}
  learning_rate: {dtype: [signed, unsigned, float16, float32, float64, complex]}
  gradient: {shape: (*dims), dtype: T}
  momentum: {dtype: [signed, unsigned, float16, float32, float64, complex]}
require:
  - check: numel(learning_rate) == 1 and numel(momentum) == 1
    message: the learning rate and the momentum are single numbers
outputs:
  output: {alias: variable}
reference:
  lenient:
    - {rule: single numbers, reason: The kernel reads the first element alone.}
    - rule: must have one dtype
      when: variable.dtype == accumulation.dtype
      reason: MindSpore casts the gradient before it infers.
examples:
  - inputs: {variable: [6, 5], accumulation: [6, 5], learning_rate: [], gradient: [null, 5], momentum: []}
    outputs: {output: [6, 5]}
  - inputs: {variable: [6], accumulation: [6], learning_rate: [6], gradient: [6], momentum: []}
    error: single numbers
