op: Tile
doc: Repeats a tensor along each axis. The shorter of its shape and `dims` gets ones in front.
inputs:
  input: (*sizes)
  dims: {type: ints, shape: "(count,)", dtype: index_type, values: {min: 0}}
let:
  rank: max(len(sizes), count)
outputs:
  output: (d * n for d, n in zip(with_rank(sizes, rank), with_rank(dims.value, rank)))
ensure:
  - numel(output) == numel(input) * prod(dims.value)
reference:
  wrong:
    - {error: default max size, reason: The CPU kernel takes at most 8 dims.}
    - {when: numel(input) == 0, reason: Nor does it take an empty input.}
examples:
  - {inputs: {input: [2, 3], dims: {value: [4, 1, 2]}}, outputs: {output: [4, 2, 6]}}
  - {inputs: {input: [2, 3], dims: {value: [2]}}, outputs: {output: [2, 6]}}
