op: Pack
since: 29
doc: Packs small codes along an axis into words, `bits` apiece or in groups of digits of a `radix`.
attrs:
  axis: {type: int, min: -len(dims), max: len(dims) - 1, default: -1}
  bits: {type: int, min: 1, max: 8, optional: true}
  group_size: {type: int, min: 1, max: 62, optional: true}
  output_type: {type: dtype, choices: [uint8, uint32], default: uint8}
  radix: {type: int, min: 2, max: 256, optional: true}
inputs:
  X: {shape: "(*dims,)", dtype: uint8, values: {max: (radix if given(radix) else 2**width) - 1}}
require:
  - check: given(bits) != given(radix) and given(radix) == given(group_size)
    message: give either bits, or radix and group_size
cases:
  - when: given(radix) and given(group_size)
    require:
      - radix**group_size <= 9223372036854775807
    let:
      codes: group_size
      width: sum(1 for i in range(63) if 2**i < radix**group_size)
  - when: given(bits)
    let: {codes: 1, width: bits}
let:
  words: ceil_div(ceil_div(dims[axis], codes) * width, bit_width(output_type))
outputs:
  Y: {shape: "put(dims, axis, words)", dtype: output_type}
sample:
  X.value: [0, 0, 1, 1, 2, 3, 255]
examples:
  - {inputs: {X: [2, 8]}, attrs: {bits: 3}, outputs: {Y: [2, 3]}}
  - {inputs: {X: [11]}, attrs: {radix: 3, group_size: 5}, outputs: {Y: [3]}}
---
op: Unpack
extends: Pack
since: 29
doc: Reads `count` codes along an axis out of the words that Pack made.
attrs:
  output_type: null
inputs:
  X: {dtype: [uint8, uint32], values: null}
  count: {shape: (), dtype: int64, values: {min: 0}}
let:
  words: ceil_div(ceil_div(count.value[0], codes) * width, bit_width(X.dtype))
require:
  - ...
  - check: dims[axis] == words
    message: "{count.value[0]} codes take {words} words, not {dims[axis]}"
outputs:
  Y: {shape: "put(dims, axis, count.value[0])", dtype: uint8}
sample:
  X.value: null
examples:
  - inputs: {X: {shape: [2, 3], dtype: uint8}, count: {shape: [], value: [8]}}
    attrs: {bits: 3}
    outputs: {Y: [2, 8]}
