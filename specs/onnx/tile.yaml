op: Tile
since: 6
doc: Repeats a tensor along each axis.
dtypes:
  T: [basic, bfloat16 since 13]
inputs:
  input: {shape: (*dims), dtype: T}
  repeats: {shape: (len(dims)), dtype: int64, values: {min: 0}}
outputs:
  output:
    shape: (d * r for d, r in zip(dims, repeats.value))
    value: (at(input, (j % d for j, d in zip(i, dims))) for i in indices(output.shape))
    value_range: repeated_range(value_range(input), numel(output) == numel(input))
ensure:
  - numel(output) == numel(input) * prod(repeats.value)
examples:
  - {inputs: {input: [2, 3], repeats: {value: [2, 0]}}, outputs: {output: [4, 0]}}
  - inputs: {input: {value: [5, 6]}, repeats: {value: [2]}}
    outputs: {output: {value: [5, 6, 5, 6]}}
