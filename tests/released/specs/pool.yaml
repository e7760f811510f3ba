op: Pool
doc: Slides a window over any number of spatial dims.
attrs:
  kernel: {type: ints, len: len(spatial), min: 1}
  stride: {type: int, default: 1, min: 1}
  padding: {type: str, choices: [valid, same], default: valid}
inputs:
  x: (N, C, *spatial)
cases:
  - when: padding == "same"
    let:
      out: (ceil_div(d, stride) for d in spatial)
  - require:
      - check: all(d >= k for d, k in zip(spatial, kernel))
        message: the kernel {kernel} does not fit in {spatial}
    let:
      out: ((d - k) // stride + 1 for d, k in zip(spatial, kernel))
outputs:
  y: (N, C, *out)
examples:
  - {inputs: {x: [1, 3, 9, 9]}, attrs: {kernel: [3, 3], stride: 2}, outputs: {y: [1, 3, 4, 4]}}
  - {inputs: {x: [1, 3, 2]}, attrs: {kernel: [3]}, error: does not fit}
