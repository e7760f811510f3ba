op: arange
doc: The numbers from `start` up to `end`, which is left out.
attrs:
  start: number
  end: number
  step: {type: number, default: 1}
  dtype: {type: dtype, choices: [real], optional: true}
  layout: {type: str, choices: {strided: 0}, optional: true}
  device: {type: str, optional: true}
  pin_memory: {type: bool, optional: true}
let:
  T: dtype if given(dtype) else promote(start, end, step)
  # Only for int64 does the kernel count in integers.
  count: ceil_div(int(end) - int(start), int(step)) if T == int64 else ceil((end - start) / step)
require:
  - check: (int(step) if T == int64 else step) != 0
    message: the step must not be 0
  - check: end >= start if step > 0 else end <= start
    message: a step of {step} does not lead from {start} to {end}
outputs:
  output: {shape: (count), dtype: T}
sample:
  device: [cpu]
  pin_memory: [false]
examples:
  - {attrs: {start: 0, end: 10, step: 3}, outputs: {output: {shape: [4], dtype: int64}}}
  - {attrs: {start: 0, end: 1, step: 0.25}, outputs: {output: {shape: [4], dtype: float32}}}
