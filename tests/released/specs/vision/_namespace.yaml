functions:
  window_count(size, k, step): (size - k) // step + 1
dtypes:
  real: [float16, float32, float64]
cpp_namespace: sight
onnx_domain: com.example.vision
explicit_errors: true
