op: [ReduceL1, ReduceL2, ReduceLogSum, ReduceLogSumExp, ReduceMean]
doc: Reduces the listed axes, or all of them if none is listed, to one element each.
attrs:
  axes: {type: ints, optional: true, min: -len(dims), max: len(dims) - 1}
  keepdims: {type: bool, default: true}
dtypes:
  T: [ieee, wide_integer, bfloat16 since 13]
inputs:
  data: {shape: (*dims), dtype: T}
let:
  listed: axes if given(axes) else ()
  everything: len(listed) == 0
outputs:
  reduced: >-
    (fill(1, len(dims)) if keepdims else ()) if everything else
    put(dims, listed, 1) if keepdims else remove(dims, listed)
ensure:
  - len(listed) != 1 or numel(reduced) * dims[listed[0]] == numel(data)
examples:
  - {inputs: {data: [2, 3, 4]}, attrs: {axes: [0, -1]}, outputs: {reduced: [1, 3, 1]}}
  - {inputs: {data: [2, 3, 4]}, attrs: {keepdims: false}, outputs: {reduced: []}}
---
op: ReduceSumSquare
extends: ReduceL1
reference:
  wrong:
    - {when: T == uint32, reason: "onnxruntime has no kernel, and the evaluator gives uint64."}
---
op: ReduceSum
extends: ReduceL1
let:
  groups: groups_along(data, range(len(dims)) if everything else listed)
outputs:
  reduced:
    # A sum of floats depends on the order in which a kernel adds them.
    value: (sum(group) for group in groups) if T in integer else None
examples:
  - inputs: {data: {dtype: int64, value: [[1, 2], [3, 4]]}}
    attrs: {axes: [0]}
    outputs: {reduced: {value: [[4, 6]]}}
---
op: ReduceProd
extends: ReduceSum
outputs:
  reduced:
    value: (prod(group) for group in groups) if T in integer else None
examples:
  - {inputs: {data: {dtype: int64, value: [2, 3, 4]}}, outputs: {reduced: {value: [24]}}}
---
op: ReduceMax
extends: ReduceSum
dtypes:
  T: [ieee, wide_integer, int8 since 12, uint8 since 12, bfloat16 since 13, bool since 20]
outputs:
  reduced:
    value: (greatest(group) for group in groups)
examples:
  - {inputs: {data: {value: [2, 4, 3]}}, outputs: {reduced: {value: [4]}}}
---
op: ReduceMin
extends: ReduceMax
outputs:
  reduced:
    value: (least(group) for group in groups)
examples:
  - {inputs: {data: {value: [3, 2, 4]}}, outputs: {reduced: {value: [2]}}}
---
# ONNX allows a negative axis from here on. Exporters wrote one earlier, and runtimes take it.
op: [ReduceL1, ReduceL2, ReduceLogSum, ReduceLogSumExp, ReduceMax, ReduceMean, ReduceMin,
     ReduceProd, ReduceSum, ReduceSumSquare]
since: 11
---
op: ReduceSum
since: 13
attrs:
  axes: null
  noop_with_empty_axes: {type: bool, default: false}
inputs:
  axes: {shape: (_), dtype: int64, values: {min: -len(dims), max: len(dims) - 1}, optional: true}
let:
  listed: axes.value if given(axes) else ()
  everything: len(listed) == 0 and not noop_with_empty_axes
examples:
  - {inputs: {data: [2, 3], axes: [0]}, outputs: {reduced: [1, 1]}}
  - {inputs: {data: [2, 3]}, attrs: {noop_with_empty_axes: true}, outputs: {reduced: [2, 3]}}
---
op: [ReduceL1, ReduceL2, ReduceLogSum, ReduceLogSumExp, ReduceMax, ReduceMean, ReduceMin,
     ReduceProd, ReduceSumSquare]
since: 18
attrs:
  axes: null
  noop_with_empty_axes: {type: bool, default: false}
inputs:
  axes: {shape: (_), dtype: int64, values: {min: -len(dims), max: len(dims) - 1}, optional: true}
let:
  listed: axes.value if given(axes) else ()
  everything: len(listed) == 0 and not noop_with_empty_axes
examples:
  - {inputs: {data: [2, 3], axes: {value: [-1]}}, attrs: {keepdims: false}, outputs: {reduced: [2]}}
---
op: [ReduceLogSum, ReduceLogSumExp]
since: 28
dtypes:
  T: [ieee, bfloat16]
