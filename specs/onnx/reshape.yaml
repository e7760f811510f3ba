op: Reshape
since: 5
doc: Gives the elements a new shape, in which 0 copies the input's dim and -1 takes what is left.
attrs:
  allowzero: {type: bool, default: false, since: 14, doc: A 0 in the shape is a dim of 0.}
dtypes:
  T: [any_type]
inputs:
  data: {shape: (*dims), dtype: T}
  shape: {shape: (_), dtype: int64, values: {min: -1}}
let:
  sizes: (dims[i] if s == 0 and not allowzero else s for i, s in enumerate(shape.value))
require:
  - check: allowzero or all(s != 0 for s in shape.value[len(dims):])
    message: a 0 in {shape.value} has no dim of {dims} to copy
cases:
  - when: -1 in shape.value
    let:
      # Copied dims cancel, so they need not be known.
      total: prod(d for i, d in enumerate(dims) if i >= len(sizes) or shape.value[i] != 0)
      part: prod(s for s in shape.value if s > 0)
      out: (total // part if s == -1 else s for s in sizes)
    require:
      - check: sum(s == -1 for s in shape.value) == 1
        message: the shape {shape.value} has more than one -1
      - check: 0 not in sizes and total % part == 0
        message: no one size in place of -1 turns {dims} into {sizes}
  - let:
      out: sizes
    require:
      - check: prod(sizes) == prod(dims)
        message: the shapes {dims} and {sizes} hold different numbers of elements
outputs:
  reshaped: {shape: out, value: data.value, value_range: value_range(data)}
ensure:
  - numel(reshaped) == numel(data)
examples:
  - {inputs: {data: [2, 3, 4], shape: {value: [0, -1, 2]}}, outputs: {reshaped: [2, 6, 2]}}
  - {inputs: {data: [null, 3, 4], shape: {value: [0, -1]}}, outputs: {reshaped: [null, 12]}}
  - {inputs: {data: [2, 3], shape: {value: [4, 2]}}, error: different numbers of elements}
  - inputs: {data: [4, 0, 3], shape: {value: [0, 7]}}
    attrs: {allowzero: true}
    outputs: {reshaped: [0, 7]}
  - {inputs: {data: [4, 0], shape: {value: [0, -1]}}, attrs: {allowzero: true}, error: no one size}
