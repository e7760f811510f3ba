op: DropoutExt
doc: Zeroes each element with probability p. The mask has a bit for each, in blocks of 128.
signature: [input, p, seed, offset]
attrs:
  p: {type: float, min: 0, max: 1}
inputs:
  input: {dtype: all}
  seed: {dtype: all}
  offset: {dtype: all}
outputs:
  output: input.shape
  mask: {shape: "(16 * ceil_div(numel(input), 128),)", dtype: uint8}
reference: none
examples:
  - {inputs: {input: [20, 30], seed: [], offset: []}, attrs: {p: 0.5}, outputs: {output: [20, 30], mask: [80]}}
---
op: DropoutGenMaskExt
doc: Draws the mask of DropoutExt for a shape.
signature: [shape, p, seed, offset, dtype]
attrs:
  p: {type: float, min: 0, max: 1}
  dtype: {type: dtype, choices: [float16, bfloat16, float32]}
inputs:
  shape: {type: ints, shape: (_), dtype: index_type, values: {min: 1}}
  seed: {dtype: all}
  offset: {dtype: all}
outputs:
  output: {shape: "(16 * ceil_div(prod(shape.value), 128),)", dtype: uint8}
reference: none
---
op: [DropoutDoMaskExt, DropoutGradExt]
doc: Zeroes the elements whose bit in the mask is 0, and divides the rest by 1 - p.
attrs:
  p: {type: float, min: 0, max: 1}
inputs:
  input: {dtype: all}
  mask: {shape: "(16 * ceil_div(numel(input), 128),)", dtype: all}
outputs:
  output: input.shape
reference: none
