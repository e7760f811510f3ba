op: Expand
since: 8
doc: Broadcasts a tensor with a shape. Either may stretch.
dtypes:
  T: [basic, bfloat16 since 13]
inputs:
  input: {dtype: T}
  shape: {dtype: int64, values: {min: 0}}
require:
  - shape.rank <= 1
outputs:
  output:
    shape: broadcast(input.shape, shape.value)
    value: (at(input, i) for i in indices(output.shape))
    value_range: repeated_range(value_range(input), numel(output) == numel(input))
ensure:
  - stretches_to(input.shape, output.shape)
reference:
  wrong:
    - {when: shape.rank == 0, reason: onnxruntime takes a scalar only if it is a constant.}
examples:
  - {inputs: {input: [3, 1], shape: {value: [2, 1, 6]}}, outputs: {output: [2, 3, 6]}}
  - {inputs: {input: [3], shape: {value: [2]}}, error: do not broadcast}
