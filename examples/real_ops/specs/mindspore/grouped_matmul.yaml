op: GroupedMatmul
doc: >-
  Many matrix products in one call: of one `x` and one `weight` each, or of groups of rows of a
  single `x` with the matrices of a single stack.
attrs:
  split_item: {type: int, choices: [0, 3], default: 0, doc: With 3 the result is one tensor.}
  group_type: {type: int, choices: [-1, 0], default: -1, doc: With 0 the rows of x are grouped.}
  transpose_a: {type: bool, default: false}
  transpose_b: {type: bool, default: false}
inputs:
  x: {list: true, dtype: [float16, bfloat16, float32, int8]}
  weight: {list: true, dtype: [float16, bfloat16, float32, int8]}
  bias: {list: true, optional: true}
  scale: {list: true, optional: true}
  offset: {list: true, optional: true}
  antiquant_scale: {list: true, optional: true}
  antiquant_offset: {list: true, optional: true}
  group_list: {shape: (groups), dtype: int64, optional: true}
let:
  lefts: (oriented(t.shape, transpose_a) for t in x)
  rights: (oriented(w.shape, transpose_b) for w in weight)
require:
  - check: len(x) == len(weight)
    message: there are {len(x)} tensors in x, and {len(weight)} in weight
  - check: all(t.rank >= 2 for t in x) and all(w.rank >= 2 for w in weight)
    message: x and weight must hold matrices
  - check: all(a[-1] == b[-2] for a, b in zip(lefts, rights))
    message: matrices of {lefts} cannot be multiplied by those of {rights}
cases:
  - when: group_type == -1
    inputs:
      weight: (_, _)
    require:
      - split_item == 0
  - inputs:
      x: (_, _)
      weight: (experts, _, _)
    require:
      - split_item == 3 and len(x) == 1
      - check: given(group_list) and groups == experts
        message: group_list must have one item for each of the {experts} matrices
outputs:
  y: {list: true, shapes: "((*a[:-1], b[-1]) for a, b in zip(lefts, rights))", dtype: "x[0].dtype"}
# Only Ascend has a kernel.
reference: none
examples:
  - inputs: {x: [[16, 256], [127, 88]], weight: [[256, 128], [88, 64]], bias: [[128], [64]]}
    outputs: {y: [[16, 128], [127, 64]]}
  - inputs: {x: [[32, 256]], weight: [[4, 256, 128]], group_list: [4]}
    attrs: {split_item: 3, group_type: 0}
    outputs: {y: [[32, 128]]}
