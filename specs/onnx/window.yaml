op: [BlackmanWindow, HammingWindow, HannWindow]
since: 17
doc: A bell of `size` weights, to taper a frame before its Fourier transform.
attrs:
  output_datatype: {type: dtype, choices: [numeric, bfloat16], default: float32}
  periodic: {type: bool, default: true}
inputs:
  size: {dtype: index_type, values: {min: 0}}
require:
  - is_scalar(size)
outputs:
  output: {shape: "(size.value[0],)", dtype: output_datatype}
reference:
  lenient:
    - {when: "size.value[0] == -1", reason: A size of -1 can give an empty window.}
examples:
  - {inputs: {size: {shape: [], value: [10]}}, outputs: {output: {shape: [10], dtype: float32}}}
---
op: HammingWindow
since: 29
attrs:
  alpha: {type: float, default: 0.54}
  beta: {type: float, default: 0.46}
