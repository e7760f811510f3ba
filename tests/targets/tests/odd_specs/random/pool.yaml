# The op and the kernel's module are named as in `vision`, and the folder as a standard module.
op: Pool
inputs:
  x: {shape: "(N, L)", dtype: float32}
outputs:
  y: (N,)
reference: kernels:pool
