op: Pad
since: 2
doc: Adds elements before and after each axis, or removes them where a pad is negative.
attrs:
  mode: {type: str, default: constant, choices: [constant, reflect, edge]}
  pads: {type: ints, len: 2 * len(dims)}
  value: {type: float, default: 0}
dtypes:
  T: [ieee, integer since 11, arranged since 13]
inputs:
  data: {shape: (*dims), dtype: T}
let:
  amounts: pads
  before: pads[:len(dims)]
  after: pads[len(dims):]
  filler: f32(value)
require:
  - check: all(b + d + e >= 0 for b, d, e in zip(before, dims, after))
    message: the pads {amounts} remove more than {dims} has
cases:
  - when: mode == "constant"
    outputs:
      output:
        value: >-
          (at(data, (j - b for j, b in zip(i, before)))
           if all(b <= j < b + d for j, b, d in zip(i, before, dims))
           else filler
           for i in indices(output.shape))
  - doc: The other modes repeat elements that are not removed. A mirror skips the one at the edge.
    let:
      kept: (min(b, 0) + d + min(e, 0) for b, d, e in zip(before, dims, after))
    require:
      - check: >-
          all(max(b, e) <= 0 or k > (max(b, e) if mode == "reflect" else 0)
              for b, k, e in zip(before, kept, after))
        message: "{kept} has too few elements to pad by {amounts} in the mode {mode}"
outputs:
  output: (b + d + e for b, d, e in zip(before, dims, after))
reference:
  wrong:
    - {when: data.rank == 0, reason: Neither kernel pads a scalar.}
  lenient:
    - {rule: name a position twice, reason: Both kernels take the last pads of a repeated axis.}
examples:
  - {inputs: {data: [3, 4]}, attrs: {pads: [1, -1, 2, 0]}, outputs: {output: [6, 3]}}
---
since: 11
attrs: {pads: null, value: null}
inputs:
  pads: {shape: (2 * n), dtype: int64}
  constant_value: {dtype: T, optional: true}
let:
  amounts: pads.value
  before: pads.value[:n]
  after: pads.value[n:]
  filler: constant_value.value[0] if given(constant_value) else 0
require:
  - not given(constant_value) or numel(constant_value) == 1
  - check: len(before) == len(dims)
    message: pads must have two items for each of {len(dims)} axes
  - ...
examples:
  - {inputs: {data: [3, 4], pads: {value: [1, -1, 2, 0]}}, outputs: {output: [6, 3]}}
  - inputs: {data: {value: [5, 6]}, pads: {value: [-1, 2]}}
    outputs: {output: {value: [6, 0, 0]}}
  - {inputs: {data: [2], pads: {value: [2, 0]}}, attrs: {mode: reflect}, error: too few}
---
since: 18
attrs:
  # ONNX has `wrap` from opset 19 on, but PyTorch exports it at 18 and onnxruntime runs it.
  mode: {choices: [constant, reflect, edge, wrap]}
dtypes:
  Tind: [index_type]
inputs:
  axes: {shape: (n), dtype: Tind, values: {min: -len(dims), max: len(dims) - 1}, optional: true}
let:
  before: put(fill(0, len(dims)), axes.value, pads.value[:n]) if given(axes) else pads.value[:n]
  after: put(fill(0, len(dims)), axes.value, pads.value[n:]) if given(axes) else pads.value[n:]
examples:
  - inputs: {data: [2, 6, 9], pads: {value: [-1, 2, -2, -1]}, axes: {value: [-1, -2]}}
    outputs: {output: [2, 7, 6]}
---
# The standard adds `wrap`.
since: 19
