op: Pool
attrs:
  size: {type: int, min: 1}
inputs:
  x: {shape: "(N, L * size)", dtype: float32}
outputs:
  y: (N, L)
reference: kernels:pool
