op: StridedSlice
doc: >-
  Python's `x[a:b:c, ..., None, i]`. Entry i of the three tuples is a slice, unless bit i of a mask
  makes it an ellipsis, a new axis or an index.
attrs:
  begin_mask: {type: int, min: 0, default: 0, doc: The slices that start at the edge.}
  end_mask: {type: int, min: 0, default: 0, doc: The slices that stop at the edge.}
  ellipsis_mask: {type: int, min: 0, default: 0}
  new_axis_mask: {type: int, min: 0, default: 0}
  shrink_axis_mask: {type: int, min: 0, default: 0}
inputs:
  input_x: {shape: (*dims), dtype: all}
  begin: {type: ints, shape: (n), dtype: int64}
  end: {type: ints, shape: (n), dtype: int64}
  strides: {type: ints, shape: (n), dtype: int64}
let:
  roles: >-
    ("ellipsis" if has_bit(ellipsis_mask, i) else "new" if has_bit(new_axis_mask, i) else
     "index" if has_bit(shrink_axis_mask, i) else "slice" for i in range(n))
  # The axes that no entry names stay whole: at the ellipsis, or else at the end.
  gap: index((*roles, "ellipsis"), "ellipsis")
  whole: len(dims) - sum(role in ("index", "slice") for role in roles)
  taken: (0, *accumulate(whole if role == "ellipsis" else int(role != "new") for role in roles))
  sizes: >-
    (1 if roles[i] != "slice" else
     slice_length(dims[taken[i]], begin.value[i], end.value[i], strides.value[i],
                  has_bit(begin_mask, i), has_bit(end_mask, i)) for i in range(n))
require:
  - len(dims) >= 1
  - check: ellipsis_mask & (ellipsis_mask - 1) == 0
    message: there can be only one ellipsis
  - check: whole >= 0
    message: there are more slices and indices than the {len(dims)} axes
  - check: all(step != 0 for step in strides.value)
    message: a stride must not be 0
  - check: all(strides.value[i] > 0 for i in range(n) if roles[i] == "index")
    message: the stride of an index must be positive
  - check: >-
      all(-dims[taken[i]] <= (0 if has_bit(begin_mask, i) else begin.value[i]) < dims[taken[i]]
          for i in range(n) if roles[i] == "index")
    message: an index of {begin.value} is out of range
outputs:
  output: >-
    (*(sizes[i] for i in range(gap) if roles[i] != "index"),
     *dims[taken[gap]:taken[gap] + whole],
     *(sizes[i] for i in range(gap + 1, n) if roles[i] != "index"))
reference:
  wrong:
    - {when: n > len(dims), reason: The CPU kernel takes no more entries than there are axes.}
    - {when: 0 in dims, error: crashed, reason: It divides by zero on some empty inputs.}
examples:
  - inputs: {input_x: [5, 6, 7]}
    attrs: {begin: [1, 5], end: [4, 0], strides: [1, -2]}
    outputs: {output: [3, 3, 7]}
  # x[2:, ..., None, 3]
  - inputs: {input_x: [5, 6, 7, 8]}
    attrs:
      {begin: [2, 0, 0, 3], end: [0, 0, 0, 4], strides: [1, 1, 1, 1], end_mask: 1, ellipsis_mask: 2,
       new_axis_mask: 4, shrink_axis_mask: 8}
    outputs: {output: [3, 6, 7, 1]}
