op: AddLayerNormV2
doc: Normalizes the sum of two tensors over the last dim, and gives that sum too.
attrs:
  epsilon: {type: float, default: 1.0e-5}
  additionalOut: {type: bool, default: false}
inputs:
  x1: {shape: "(*batch, C)", dtype: all}
  x2: {shape: "(*batch, C)", dtype: all}
  gamma: {shape: "(C)", dtype: all}
  beta: {shape: "(C)", dtype: all}
outputs:
  y: (*batch, C)
  mean: {shape: "(*batch, 1)", dtype: float32}
  rstd: {shape: "(*batch, 1)", dtype: float32}
  x: (*batch, C)
reference: none
examples:
  - inputs: {x1: [2, 8], x2: [2, 8], gamma: [8], beta: [8]}
    outputs: {y: [2, 8], mean: [2, 1], rstd: [2, 1], x: [2, 8]}
---
op: AddLayerNormGrad
doc: The gradients of AddLayerNormV2's summands, gamma and beta.
inputs:
  dy: {shape: "(*batch, C)", dtype: all}
  x1: {shape: "(*batch, C)", dtype: all}
  x2: {shape: "(*batch, C)", dtype: all}
  rstd: {shape: "(*batch, 1)", dtype: all}
  mean: {shape: "(*batch, 1)", dtype: all}
  gamma: {shape: "(C)", dtype: all}
  dsumOptional: {shape: "(*batch, C)", dtype: all}
outputs:
  dx: (*batch, C)
  dgamma: {shape: (C), dtype: float32}
  dbeta: {shape: (C), dtype: float32}
reference: none
