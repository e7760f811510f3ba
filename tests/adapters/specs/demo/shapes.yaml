op: Patchify
attrs:
  size: {type: int, min: 1, default: 4}
inputs:
  images: (N, C, rows * size, columns * size)
outputs:
  y: (N, rows * columns, C * size**2)
---
op: Blend
dtypes: {T: [float32, int64]}
inputs:
  a: {dtype: T}
  b: {dtype: T}
outputs:
  y: broadcast(a.shape, b.shape)
---
op: Fit
attrs:
  limit: {type: int, min: 1, default: 8}
inputs:
  x: (N, L)
cases:
  - when: L > limit
    let: {out: L // 2}
  - let: {out: L + 3}
outputs:
  y: (N, out)
---
op: Keep
inputs:
  x: (N, D)
let:
  kept: unknown(min=min(N, 1), max=N)
outputs:
  rows: (kept, D)
  places: {shape: (kept), dtype: int64}
---
op: Zoom
attrs:
  factor: {type: float, min: 0, max: 100}
  single: {type: bool, default: false}
inputs:
  x: (N, L)
outputs:
  y: (N, floor(f32(L * f32(factor))) if single else int(L * factor))
---
op: Rows
inputs:
  x: (N, D)
require:
  - N <= 64
outputs:
  rows: {list: true, shapes: "fill((D,), N)"}
---
op: Wobble
doc: Its dim neither rises nor falls with that of the input.
inputs:
  x: (A, B)
outputs:
  y: (A % 5, abs(A - B))
---
op: Sift
doc: Drops some rows of a long input, and none of a short one.
inputs:
  x: (N, D)
cases:
  - when: N > 4
    let: {kept: "unknown(min=2, max=N)"}
  - let: {kept: N}
outputs:
  rows: (kept, D)
  places: {shape: (kept), dtype: int64}
