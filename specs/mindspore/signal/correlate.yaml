op: Correlate
doc: Slides one vector along another, and sums their products at each shift.
attrs:
  pad_mode: {type: str, choices: {same: 1, valid: 2, full: 3}, default: valid}
dtypes:
  T: [all]
inputs:
  a: {shape: (M), dtype: T}
  v: {shape: (N), dtype: T}
require:
  - M >= 1 and N >= 1
outputs:
  output:
    shape: (lookup(pad_mode, ("valid", abs(M - N) + 1), ("same", max(M, N)), ("full", M + N - 1)),)
    dtype: float64 if T == int64 else float32 if T in signed else T
examples:
  - {inputs: {a: [5], v: [3]}, attrs: {pad_mode: full}, outputs: {output: [7]}}
