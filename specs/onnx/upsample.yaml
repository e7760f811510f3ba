op: Upsample
since: 7
doc: Enlarges each dim by a scale. ONNX deprecates it in favour of Resize.
attrs:
  mode: {type: str, choices: [nearest, linear], default: nearest}
  scales: {type: floats, len: len(dims), min: 1}
dtypes:
  T: [basic]
inputs:
  X: {shape: "(*dims,)", dtype: T}
outputs:
  Y: (scaled(d, f32(scale)) for d, scale in zip(dims, scales))
reference:
  # The evaluator takes the scales only as an input.
  onnxruntime: "*"
  kernel: kernels:runtime
  wrong:
    - {when: len(dims) == 0, reason: onnxruntime takes empty scales for none.}
examples:
  - {inputs: {X: [1, 1, 2, 3]}, attrs: {scales: [1, 1, 2, 1.5]}, outputs: {Y: [1, 1, 4, 4]}}
---
since: 9
attrs:
  scales: null
inputs:
  scales: {shape: "(len(dims),)", dtype: float32, values: {min: 1}}
outputs:
  Y: (scaled(d, f32(scale)) for d, scale in zip(dims, scales.value))
reference:
  kernel: kernels:run
  lenient:
    - {rule: its rank must be 1, reason: onnxruntime reads the scales flat.}
examples:
  - {inputs: {X: [1, 1, 2, 3], scales: {value: [1, 1, 2, 1.5]}}, outputs: {Y: [1, 1, 4, 4]}}
