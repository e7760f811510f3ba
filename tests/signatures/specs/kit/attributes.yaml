op: Loss
signature: [x, reduction, weight, scale]
attrs:
  reduction: {type: str, choices: {sum: 0, mean: 1, none: 2}, default: mean}
  scale: {type: number, default: 1}
inputs:
  x: (N, C)
  weight: {shape: (C), optional: true}
outputs:
  y: {shape: (N) if reduction == "none" else (), dtype: "promote(x, weight, scale)"}
examples:
  - {inputs: {x: [4, 3]}, attrs: {reduction: 2}, outputs: {y: [4]}}
  - inputs: {x: {shape: [4, 3], dtype: int32}}
    attrs: {reduction: sum, scale: 0.5}
    outputs: {y: {shape: [], dtype: float32}}
---
op: Window
attrs:
  kernel: {type: ints, len: len(spatial), min: 1, max: 9}
  stride: {type: ints, len: len(spatial), min: 1, default: kernel}
  pad: {type: ints, repeat: 2, min: 0, default: 0}
  zoom: {type: floats, len: 2, optional: true}
  depth: {type: int, min: 0, default: C - 1}
inputs:
  x: (C, *spatial)
require:
  - all(d >= k for d, k in zip(spatial, kernel))
outputs:
  y: (depth, sum(pad), *((d - k) // s + 1 for d, k, s in zip(spatial, kernel, stride)))
examples:
  - {inputs: {x: [3, 9, 12]}, attrs: {kernel: 3, pad: 2}, outputs: {y: [2, 4, 3, 4]}}
---
op: Arange
attrs:
  start: {type: number, min: -100, max: 100}
  end: {type: number, min: start, max: 100}
outputs:
  y: {shape: (ceil(end - start)), dtype: "promote(start, end)"}
