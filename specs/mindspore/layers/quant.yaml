op: QuantV2
doc: Multiplies by a scale, adds an offset, and rounds to int8.
attrs:
  sqrt_mode: {type: bool, default: false}
  rounding_mode: {type: str, choices: {ROUND: 0, TRUNC: 1, FLOOR: 2, CEIL: 3}, default: ROUND}
  dst_type: {type: dtype, choices: [int8], default: int8}
inputs:
  x: {dtype: all}
  scale: {shape: "(*factors)", dtype: all}
  offset: {shape: "(*factors)", dtype: all}
require:
  - check: stretches_to(factors, x.shape) or numel(factors) == 1
    message: scale and offset {factors} do not broadcast to {x.shape}
outputs:
  y: {shape: x.shape, dtype: dst_type}
reference: none
examples:
  - {inputs: {x: [null, 8], scale: [8], offset: [8]}, outputs: {y: {shape: [null, 8], dtype: int8}}}
