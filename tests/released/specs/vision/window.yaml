op: Window
attrs:
  size: {type: int, min: 1}
  step: {type: int, min: 1, default: 1}
inputs:
  x: {shape: "(N, L)", dtype: real}
require:
  - L >= size
outputs:
  y: (N, window_count(L, size, step))
ensure:
  - y.shape[1] <= L
examples:
  - {inputs: {x: {shape: [2, 9], dtype: float32}}, attrs: {size: 3, step: 2}, outputs: {y: [2, 4]}}
reference:
  kernel: kernels:window
  wrong:
    - {when: N == 0, reason: It refuses an empty batch.}
    - {error: at most 7, reason: A limit of this kernel.}
  lenient:
    - {rule: L >= size, reason: It returns an empty tensor.}
sample:
  step: [1, 2, 3]
  x.dtype: [float32, float64]
