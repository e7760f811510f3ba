op: InstanceNormalization
since: 6
doc: Standardizes each channel of each sample, then scales and shifts it.
attrs:
  epsilon: {type: float, default: 1.0e-5}
dtypes:
  T: [ieee, bfloat16 since 22]
inputs:
  input: {shape: "(N, C, *spatial)", dtype: T}
  scale: {shape: "(C,)", dtype: T}
  B: {shape: "(C,)", dtype: T}
outputs:
  output: (N, C, *spatial)
reference:
  wrong:
    - {when: 0 in spatial, error: crashed, reason: onnxruntime reads outside an empty image.}
examples:
  - {inputs: {input: [2, 3, 4, 5], scale: [3], B: [3]}, outputs: {output: [2, 3, 4, 5]}}
