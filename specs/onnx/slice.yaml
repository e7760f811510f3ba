op: Slice
doc: Takes every step-th element from a start up to an end, along some axes. Bounds are clamped.
attrs:
  starts: ints
  ends: {type: ints, len: n}
  axes: {type: ints, len: n, optional: true}
dtypes:
  T: [basic, bfloat16 since 13]
inputs:
  data: {shape: (*dims), dtype: T}
let:
  n: len(starts)
  begins: starts
  stops: ends
  cut: axis_index(axes if given(axes) else range(n), len(dims))
  by: fill(1, n)
  firsts: (slice_first(dims[a], start, step) for a, start, step in zip(cut, begins, by))
  # Going forward, a start past the dim or an end before it needs no clamp, as nothing is taken.
  # Without these, a slice of a slice is one plain formula.
  lengths: >-
    (max(ceil_div(
       (dims[a] + end if end < 0 else min(end, dims[a]))
       - (max(dims[a] + start, 0) if start < 0 else start)
       if step > 0 else slice_stop(dims[a], end, step) - first, step), 0)
     for a, start, first, end, step in zip(cut, begins, firsts, stops, by))
outputs:
  output:
    shape: put(dims, cut, (same(unknown(max=dims[a]), size) for a, size in zip(cut, lengths)))
    value: >-
      (at(data, put(i, cut, (first + i[a] * step for a, first, step in zip(cut, firsts, by))))
       for i in indices(output.shape))
    # A stride may skip the extremes of elements that are not evenly spaced.
    value_range: >-
      trimmed_range(
        value_range(data),
        sum(min(first, first + (size - 1) * step) * prod(dims[a + 1:])
            for a, first, size, step in zip(cut, firsts, lengths, by)),
        sum((dims[a] - 1 - max(first, first + (size - 1) * step)) * prod(dims[a + 1:])
            for a, first, size, step in zip(cut, firsts, lengths, by)),
        by[0] if n == 1 and numel(data) == dims[cut[0]] else unknown())
      if all(abs(step) == 1 for step in by) or abs(value_range(data)[2]) > 0 else None
examples:
  - {inputs: {data: [9, 8]}, attrs: {starts: [-3], ends: [1000], axes: [1]}, outputs: {output: [9, 3]}}
---
since: 10
attrs: {starts: null, ends: null, axes: null}
dtypes:
  Tind: [index_type]
inputs:
  starts: {shape: (n), dtype: Tind}
  ends: {shape: (n), dtype: Tind}
  axes: {shape: (n), dtype: Tind, optional: true}
  steps: {shape: (n), dtype: Tind, optional: true}
let:
  n: null
  begins: starts.value
  stops: ends.value
  cut: axis_index(axes.value if given(axes) else range(n), len(dims))
  by: steps.value if given(steps) else fill(1, n)
require:
  - check: 0 not in by
    message: a step cannot be 0
examples:
  - inputs: {data: [9, 8], starts: {value: [2, -3]}, ends: {value: [6, 1000]}}
    outputs: {output: [4, 3]}
  - inputs:
      data: {value: [5, 6, 7, 8, 9]}
      starts: {value: [-1]}
      ends: {value: [-1000]}
      steps: {value: [-2]}
    outputs: {output: {value: [9, 7, 5]}}
---
op: DynamicSlice
extends: Slice
doc: Slice with bounds that are tensors, as exporters wrote it before opset 10. It has no steps.
dtypes:
  T: [basic]
inputs:
  steps: null
let:
  by: fill(1, n)
require:
  - len(dims) >= 1
examples:
  - {inputs: {data: [9, 8], starts: {value: [2]}, ends: {value: [-1]}}, outputs: {output: [6, 8]}}
