op: Classify
doc: Only one size of image will do.
attrs:
  classes: {type: int, min: 1000, max: 1001}
inputs:
  image: (N, 3, 224, 224)
outputs:
  scores: (N, classes)
---
op: Stack
attrs:
  axis: {type: int, default: 0}
dtypes:
  T: [float, int64]
inputs:
  xs: {shape: (*dims), dtype: T, variadic: true}
outputs:
  y: insert(dims, axis, len(xs))
ensure:
  - numel(y) == sum(numel(x) for x in xs)
---
op: Unstack
inputs:
  x: (count, *dims)
require:
  - count >= 1
outputs:
  ys: {shapes: "fill(dims, count)"}
---
op: Heads
attrs:
  heads: {type: int, min: 1}
  window: {type: int, optional: true, min: 1}
  mode: str
inputs:
  qkv: (B, S, 3 * heads * D)
  mask: {shape: "(B, 1, S, S)", dtype: bool, optional: true}
  lengths: {shape: "(B,)", dtype: [int32, int64], optional: true, values: {min: 1, max: S}}
require:
  - D % 8 == 0 and D > 0
  - not (given(mask) and given(lengths))
cases:
  - when: S == 512 and mode == "long"
    let: {out: S // 4}
  - when: given(window) and S > 3 * window
    require: [S % window == 0]
    let: {out: S // window}
  - when: heads == 12
    let: {out: 1}
  - let: {out: S}
outputs:
  y: (B, heads, out, D)
  weights: {shape: "(B, heads, out, S)", optional: true}
---
op: Fold
inputs:
  x: (*dims)
  shape: {shape: "(rank,)", dtype: int64, values: {min: 1}}
require:
  - prod(shape.value) == numel(x)
outputs:
  y: {shape: shape.value, value: x.value}
---
op: Noise
attrs:
  shape: {type: ints, min: 0}
  dtype: {type: dtype, choices: [float], default: float32}
outputs:
  y: {shape: shape, dtype: dtype}
---
op: Same
inputs:
  x:
outputs:
  y: x.shape
---
op: Square
attrs:
  rate: {type: float}
inputs:
  x: (N, N * N, M + N)
require:
  - 0 < rate < 0.01
outputs:
  y: (unknown(max=M),)
