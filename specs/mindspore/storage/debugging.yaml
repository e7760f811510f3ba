op: DumpGradient
doc: Passes a tensor on, and saves its gradient to a file in the backward pass.
signature: [path, x, input_output]
attrs:
  path: str
  input_output: {type: str, choices: [in, out]}
inputs:
  x: {dtype: all}
outputs:
  output: x.shape
reference: none
---
op: InsertGemV2InBackward
doc: Passes a tensor on, and damages some elements of its gradient to test fault detection.
attrs:
  start: {type: int, min: 0, default: 0}
  steps: {type: ints, repeat: 1, min: 0, default: 1}
  error_mode: {type: str, choices: {cycle: 0, specific: 1}, default: cycle}
  flip_mode:
    type: str
    choices: {bitflip: 0, bitflip_designed: 1, multiply: 2, multiply_max: 3}
    default: bitflip
  multiply_factor: {type: float, default: 0.0}
  bit_pos: {type: int, min: 0, max: bit_width(input.dtype) - 1, default: 0}
  flip_probability: {type: float, min: 0, max: 1, default: 0.0}
inputs:
  input: {dtype: [float16, bfloat16, float32]}
  ele_pos: {dtype: int64}
  cur_step: {shape: (), dtype: int64}
  seed: {shape: (), dtype: int64}
  offset: {shape: (), dtype: int64}
require:
  - len(steps) >= 1
outputs:
  output: input.shape
reference: none
---
op: [NPUGetFloatStatusV2, NPUClearFloatStatusV2]
doc: Reads or clears the flags in which an Ascend device notes a float overflow.
inputs:
  input: {shape: (8), dtype: int32}
outputs:
  output: (8)
reference: none
examples:
  - {inputs: {input: [null]}, outputs: {output: [8]}}
