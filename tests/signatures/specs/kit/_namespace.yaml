promotion:
  order:
    - [bool, uint8, int16, int32, int64, float16, float32, float64, complex128]
    - [bool, int8, int16]
    - [int64, bfloat16, float32, complex64, complex128]
  pairs:
    - [uint16, float32, float32]
    - [int64, bfloat16, none]
  numbers: [bool, int64, float32, complex64]
  rank_0_yields: true
explicit_errors: true
