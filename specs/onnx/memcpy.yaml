op: [MemcpyFromHost, MemcpyToHost]
doc: Copies a tensor between devices. onnxruntime writes it where a graph changes device.
dtypes:
  T: [numeric, complex, bool, bfloat16, float8]
inputs:
  X: {dtype: T}
outputs:
  Y: {shape: X.shape, value: X.value, value_range: value_range(X)}
examples:
  - {inputs: {X: {value: [2, 3]}}, outputs: {Y: {value: [2, 3]}}}
