op: AvgPool1D
doc: The mean of each window. With ceil_mode, a last window may reach over the end.
attrs:
  kernel_size: {type: ints, repeat: 1, min: 1}
  stride: {type: ints, repeat: 1, min: 1, optional: true}
  padding: {type: ints, repeat: 1, min: 0, default: [0]}
  ceil_mode: {type: bool, default: false}
  count_include_pad: {type: bool, default: true}
inputs:
  input: {shape: "(*dims)", dtype: all}
let:
  spatial_rank: 1
  steps: stride if given(stride) else kernel_size
  # One number serves all the dims.
  windows: >-
    ((dims[i - spatial_rank], kernel_size[i % len(kernel_size)], steps[i % len(steps)],
      padding[i % len(padding)]) for i in range(spatial_rank))
  counts: >-
    (min(ceil_div(d + 2 * p - k, s) + 1, ceil_div(d + p, s)) if ceil_mode
     else window_count(d + 2 * p, k, s) for d, k, s, p in windows)
  pooled: (*dims[:-spatial_rank], *counts)
require:
  - spatial_rank + 1 <= len(dims) <= spatial_rank + 2
  - check: all(n == 1 or n == spatial_rank for n in (len(kernel_size), len(steps), len(padding)))
    message: kernel_size, stride and padding must each have one number, or one for each dim
  - check: all(2 * p <= k for d, k, s, p in windows)
    message: the padding {padding} is more than half of the kernel {kernel_size}
  - check: all(n >= 1 for n in counts)
    message: the kernel {kernel_size} does not fit in {dims}
outputs:
  output: pooled
reference: none
examples:
  - {inputs: {input: [2, 3, 9]}, attrs: {kernel_size: 2, padding: 1, ceil_mode: true}, outputs: {output: [2, 3, 5]}}
---
op: AvgPool3DExt
extends: AvgPool1D
attrs:
  divisor_override: {type: int, optional: true}
let: {spatial_rank: 3}
require:
  - ...
  - not given(divisor_override) or divisor_override != 0
---
op: AvgPool2D
extends: AvgPool3DExt
attrs:
  stride: {optional: false}
let: {spatial_rank: 2, steps: stride}
---
op: AvgPool3DGradExt
extends: AvgPool3DExt
doc: Spreads each window's gradient evenly over its elements.
inputs:
  grad: {dtype: all}
  input: {}
require:
  - ...
  - check: grad.shape == pooled
    message: pooling gives {pooled}, but the gradient has {grad.shape}
outputs:
  output: dims
---
op: AvgPool2DGrad
extends: AvgPool3DGradExt
rename: {input: image}
attrs:
  stride: {optional: false}
let: {spatial_rank: 2, steps: stride}
