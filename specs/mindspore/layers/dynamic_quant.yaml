op: DynamicQuantExt
doc: Quantizes each row to int8, with a scale of its own.
inputs:
  x: {shape: "(*rows, C)", dtype: all}
  smooth_scales: {shape: "(C)", dtype: all, optional: true}
require:
  - len(rows) >= 1
outputs:
  y: {shape: "(*rows, C)", dtype: int8}
  scale: {shape: rows, dtype: float32}
reference: none
examples:
  - {inputs: {x: [2, 3, 4]}, outputs: {y: [2, 3, 4], scale: [2, 3]}}
