op: GroupNorm
doc: Normalizes each group of a sample's channels, then scales and shifts each channel.
signature: [input, num_groups, weight, bias, eps]
attrs:
  num_groups: {type: int, min: 1}
  eps: {type: float, default: 1.0e-5}
dtypes:
  T: [floats]
inputs:
  input: {shape: "(N, C, *spatial)", dtype: T}
  weight: {shape: "(C)", dtype: T, optional: true}
  bias: {shape: "(C)", dtype: T, optional: true}
require:
  - input.rank <= 8
  - check: given(weight) and given(bias)
    message: weight and bias must be given, as the frontend does with ones and zeros
  - check: C % num_groups == 0
    message: the {C} channels are not divisible into {num_groups} groups
outputs:
  out: (N, C, *spatial)
  meanOut: (N, num_groups)
  rstdOut: (N, num_groups)
reference:
  wrong:
    - {when: "T == bfloat16", reason: The CPU has no kernel for bfloat16.}
    - {when: "0 in input.shape", reason: The CPU kernel fails on an empty tensor.}
examples:
  - inputs: {input: [2, 6, 5], weight: [6], bias: [6]}
    attrs: {num_groups: 3}
    outputs: {out: [2, 6, 5], meanOut: [2, 3], rstdOut: [2, 3]}
