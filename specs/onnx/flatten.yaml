op: Flatten
doc: Makes a matrix, whose rows span the dims before an axis and whose columns span the rest.
attrs:
  axis: {type: int, default: 1, min: -len(dims), max: len(dims)}
dtypes:
  T: [ieee, arranged since 9]
inputs:
  input: {shape: (*dims), dtype: T}
outputs:
  output:
    shape: (1 if axis == 0 else prod(dims[:axis]), prod(dims[axis:]))
    value: input.value
    value_range: value_range(input)
ensure:
  - numel(output) == numel(input)
reference:
  wrong:
    - {when: opset < 11 and axis < 0, error: Invalid value, reason: A negative axis came with opset 11.}
examples:
  - {inputs: {input: [2, 3, 4]}, outputs: {output: [2, 12]}}
  - {inputs: {input: [2, 3, 4]}, attrs: {axis: 3}, outputs: {output: [24, 1]}}
