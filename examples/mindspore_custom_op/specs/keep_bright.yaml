op: KeepBright
doc: Keeps the patches whose greatest element is above a threshold, from all images in a row.
attrs:
  threshold: float
inputs:
  patches: {shape: "(N, P, D)", dtype: float32}
outputs:
  kept: (unknown(max=N * P), D)
examples:
  - {inputs: {patches: [8, 196, 768]}, attrs: {threshold: 0.5}, outputs: {kept: [null, 768]}}
