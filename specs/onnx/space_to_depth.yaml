op: SpaceToDepth
doc: Moves square blocks of pixels into the channels.
attrs:
  blocksize: {type: int, min: 1}
dtypes:
  T: [basic, bfloat16 since 13]
inputs:
  input: {shape: "(N, C, H * blocksize, W * blocksize)", dtype: T}
outputs:
  output: (N, C * blocksize**2, H, W)
ensure:
  - numel(output) == numel(input)
reference:
  lenient:
    - {rule: divisible, when: numel(input) == 0, reason: An empty tensor can be reshaped anyhow.}
examples:
  - {inputs: {input: [1, 2, 4, 6]}, attrs: {blocksize: 2}, outputs: {output: [1, 8, 2, 3]}}
  - {inputs: {input: [1, 2, 4, 5]}, attrs: {blocksize: 2}, error: divisible}
---
since: 28
attrs:
  mode: {type: str, choices: [DCR, CRD], default: DCR}
