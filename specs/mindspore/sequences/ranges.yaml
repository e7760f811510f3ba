op: Range
doc: The numbers from `start` up to `end`, which is left out.
attrs:
  start: number
  end: number
  step: number
  maxlen: {type: int, default: 1000000, min: 1}
let:
  T: promote(start, end, step)
  is_whole: T in index_type
require:
  - check: promote(start) == promote(end) == promote(step) != bool
    message: start, end and step must all be integers, or all be floats
  - check: (int(step) if is_whole else step) != 0
    message: the step must not be 0
  - check: end >= start if step > 0 else end <= start
    message: a step of {step} does not lead from {start} to {end}
outputs:
  output:
    shape: >-
      (ceil_div(int(end) - int(start), int(step)) if is_whole
       else ceil((f32(end) - f32(start)) / f32(step)),)
    dtype: T
examples:
  - {attrs: {start: 0, end: 10, step: 3}, outputs: {output: {shape: [4], dtype: int64}}}
---
op: Arange
extends: Range
doc: The numbers from `start` up to `end`. For an integer dtype, all three are cut to integers first.
attrs:
  maxlen: null
  dtype: {type: dtype, choices: [index_type, floats], optional: true}
let:
  T: dtype if given(dtype) else promote(start, end, step)
reference: none
---
op: LinSpace
doc: Evenly spaced numbers from `start` to `stop`, both included.
dtypes:
  T: [float32, float64]
inputs:
  start: {shape: (), dtype: T}
  stop: {shape: (), dtype: T}
  num: {type: int, shape: (), dtype: index_type, values: {min: 1}}
outputs:
  output: (num.value[0],)
reference:
  lenient:
    - rule: its rank must be 0
      when: numel(num) == 1 and num.rank > 0
      reason: Any tensor of one element passes for a number.
sample:
  start.value: [-2.5, -1.0, 0.0, 0.5, 3.0]
  stop.value: [-4.0, 0.0, 1.0, 2.5, 10.0]
---
op: LinSpaceExt
doc: Evenly spaced numbers from `start` to `end`, both included.
attrs:
  start: number
  end: number
  steps: {type: int, min: 1}
  dtype: {type: dtype, choices: [all], optional: true}
outputs:
  output: {shape: (steps), dtype: dtype if given(dtype) else float32}
reference: none
---
op: Eye
doc: A matrix with ones on its main diagonal, and zeros elsewhere.
attrs:
  n: {type: int, min: 0}
  m: {type: int, min: 0}
  dtype: {type: dtype, choices: [all]}
outputs:
  output: {shape: "(n, m)", dtype: dtype}
