op: DepthToSpace
doc: Moves blocks of channels into the two spatial dims.
attrs:
  blocksize: {type: int, min: 1}
  mode: {type: str, choices: [DCR, CRD], default: DCR, since: 11}
dtypes:
  T: [basic, bfloat16 since 13]
inputs:
  input: {shape: "(N, C * blocksize**2, H, W)", dtype: T}
outputs:
  output: (N, C, H * blocksize, W * blocksize)
ensure:
  - numel(output) == numel(input)
examples:
  - {inputs: {input: [1, 8, 2, 3]}, attrs: {blocksize: 2}, outputs: {output: [1, 2, 4, 6]}}
  - {inputs: {input: [1, 10, 2, 3]}, attrs: {blocksize: 3}, error: divisible}
