op: ConstantPadND
doc: Pads the last dims with a number. padding has a pair for each, the last dim's first.
attrs:
  value: {type: number, default: 0.0}
inputs:
  input: {shape: "(*dims)", dtype: all}
  padding: {type: ints, shape: "(2 * pairs,)", dtype: int64}
let:
  pads: padding.value
  padded: >-
    (dims[i] + pads[2 * (len(dims) - 1 - i)] + pads[2 * (len(dims) - 1 - i) + 1]
     if len(dims) - i <= pairs else dims[i] for i in range(len(dims)))
require:
  - len(dims) >= 1
  - check: pairs <= len(dims)
    message: there are {pairs} pairs of pads for {len(dims)} dims
  - check: all(d >= 0 for d in padded)
    message: the padding {pads} cuts off more than {dims} has
outputs:
  output: padded
reference: none
examples:
  - {inputs: {input: [2, 3, 4], padding: {value: [1, 1, 0, -1]}}, outputs: {output: [2, 2, 6]}}
