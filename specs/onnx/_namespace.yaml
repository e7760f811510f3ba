onnx_domain: ""

dtypes:
  ieee: [float16, float32, float64]
  float8: [float8_e4m3fn, float8_e4m3fnuz, float8_e5m2, float8_e5m2fnuz]
  signed: [int8, int16, int32, int64]
  unsigned: [uint8, uint16, uint32, uint64]
  integer: [signed, unsigned]
  wide_integer: [int32, int64, uint32, uint64]
  index_type: [int32, int64]
  numeric: [ieee, integer]
  # What an op that only moves elements takes.
  basic: [numeric, complex, bool, string]
  # Each of these comes with the first opset that has it.
  narrow:
    - float8 since 19
    - int4 since 21
    - uint4 since 21
    - float4_e2m1fn since 23
    - float8_e8m0fnu since 24
    - int2 since 25
    - uint2 since 25

functions:
  # ONNX asks for a scalar, and exporters often give a one-element vector. Runtimes take both.
  is_scalar(x): x.rank <= 1 and numel(x) == 1
  # Whether `small` broadcasts to `large` without changing it.
  stretches_to(small, large): >-
    len(small) <= len(large)
    and all(s == 1 or s == d for s, d in zip(small, large[len(large) - len(small):]))
