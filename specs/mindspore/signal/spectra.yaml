op: FFTFreq
doc: The frequency of each bin of a transform of `n` samples that are `d` apart.
attrs:
  n: {type: int, min: 1}
  d: {type: float, default: 1.0}
  dtype: {type: dtype, choices: [all], optional: true}
outputs:
  output: {shape: (n), dtype: dtype if given(dtype) else float32}
---
op: RFFTFreq
extends: FFTFreq
doc: The frequency of each bin that RFFT keeps.
outputs:
  output: {shape: (n // 2 + 1)}
examples:
  - {attrs: {n: 8}, outputs: {output: [5]}}
---
op: [FFTShift, IFFTShift]
doc: Moves the zero frequency to the middle of the listed axes, or back to their start.
attrs:
  dim: {type: ints, repeat: 1, optional: true, min: -input.rank, max: input.rank - 1}
inputs:
  input: {dtype: all}
outputs:
  output: input.shape
