op: Reshape
doc: Gives the elements a new shape, in which one -1 takes what is left.
inputs:
  input: (*dims)
  shape: {type: ints, shape: "(_,)", dtype: index_type, values: {min: -1}}
cases:
  - when: -1 in shape.value
    let:
      part: prod(s for s in shape.value if s != -1)
      rest: numel(dims) // part if part > 0 else 0
      out: (rest if s == -1 else s for s in shape.value)
    require:
      - check: sum(s == -1 for s in shape.value) == 1
        message: the shape {shape.value} has more than one -1
      - check: numel(dims) % part == 0 if part > 0 else numel(dims) == 0
        message: no size in place of -1 turns {dims} into {shape.value}
  - let:
      out: shape.value
    require:
      - check: numel(out) == numel(dims)
        message: the shapes {dims} and {out} hold different numbers of elements
outputs:
  output: out
ensure:
  - numel(output) == numel(input)
examples:
  - {inputs: {input: [2, 3, 4]}, attrs: {shape: [-1, 6]}, outputs: {output: [4, 6]}}
  - {inputs: {input: [null, 3, 4], shape: {value: [-1, 6]}}, outputs: {output: [null, 6]}}
  - {inputs: {input: [0, 3], shape: {value: [-1, 0]}}, outputs: {output: [0, 0]}}
  - {inputs: {input: [2, 3], shape: {value: [4, 2]}}, error: different numbers of elements}
