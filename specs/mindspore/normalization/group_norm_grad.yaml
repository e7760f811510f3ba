op: GroupNormGrad
doc: The gradients of GroupNorm's input, weight and bias.
attrs:
  num_groups: {type: int, min: 1}
  dx_is_require: {type: bool, default: true}
  dgamma_is_require: {type: bool, default: true}
  dbeta_is_require: {type: bool, default: true}
inputs:
  dy: {shape: "(N, C, *spatial)", dtype: all}
  x: {shape: "(N, C, *spatial)", dtype: all}
  mean: {shape: "(N, num_groups)", dtype: all}
  rstd: {shape: "(N, num_groups)", dtype: all}
  gamma_opt: {shape: "(C)", dtype: all}
require:
  - check: C % num_groups == 0
    message: the {C} channels are not divisible into {num_groups} groups
outputs:
  pd_x: (N, C, *spatial)
  pd_gamma: {shape: (C), dtype: x.dtype}
  pd_beta: {shape: (C), dtype: x.dtype}
reference:
  lenient:
    - {rule: "not divisible", reason: It does not check the number of groups.}
    - {rule: "num_groups must be", reason: It does not check the number of groups.}
    - {rule: "dy: ", reason: It does not compare the shapes.}
    - {rule: "x: (", reason: It does not compare the shapes.}
    - {rule: "x: ", reason: It does not compare the shapes.}
    - {rule: "mean: ", reason: It does not compare the shapes.}
    - {rule: "rstd: ", reason: It does not compare the shapes.}
    - {rule: "gamma_opt: ", reason: It does not compare the shapes.}
sample:
  dy.dtype: [float32]
  x.dtype: [float32]
  mean.dtype: [float32]
  rstd.dtype: [float32]
  gamma_opt.dtype: [float32]
