op: HShrinkGrad
doc: Lets the gradient through where the input was further than `lambd` from zero.
attrs:
  lambd: {type: float, default: 0.5}
dtypes:
  T: [float16, bfloat16, float32]
inputs:
  gradients: {shape: (*dims), dtype: T}
  features: {shape: (*dims), dtype: T}
outputs:
  output: dims
reference:
  lenient:
    - {rule: "(*dims)", reason: It does not compare the shapes.}
examples:
  - {inputs: {gradients: [2, null], features: [null, 3]}, outputs: {output: [2, 3]}}
---
op: SoftShrinkGrad
extends: HShrinkGrad
rename: {gradients: input_grad, features: input_x}
---
op: ThresholdGrad
extends: HShrinkGrad
rename: {gradients: grad_output, features: input}
doc: Lets the gradient through where the input was above the threshold.
attrs:
  lambd: null
  threshold: number
dtypes:
  T: [all]
reference: none
---
op: HardtanhGrad
doc: Lets the gradient through where the input was between the two numbers.
attrs:
  min_val: {type: number, default: -1}
  max_val: {type: number, default: 1}
inputs:
  dout: {shape: (*dims), dtype: all}
  input: {shape: (*dims), dtype: all}
outputs:
  output: {shape: dims, dtype: input.dtype}
reference: none
