doc: Ops of PyTorch, with the arguments of their ATen schemas.
reference: torch

dtypes:
  floating: [float16, bfloat16, float32, float64]
  real: [uint8, int8, int16, int32, int64, floating]
  standard: [bool, real, complex]

functions:
  kind(t): 3 if t in complex else 2 if t in float else 0 if t == bool else 1

promotion:
  order:
    - [bool, uint8, int16, int32, int64, float16, float32, float64, complex128]
    - [bool, int8, int16]
    - [int64, bfloat16, float32, complex64, complex128]
  numbers: [bool, int64, float32, complex64]
  rank_0_yields: true
