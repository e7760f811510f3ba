op: Join
doc: Pads clips and joins them, one after another or on top of each other.
attrs:
  mode: {type: str, choices: {append: 0, overlay: 1}, default: append}
  pads: {type: ints, len: 2, min: 0, default: 0}
dtypes: {T: [float32, int64]}
inputs:
  first: {shape: "(B, L)", dtype: T}
  gain: {shape: (B), dtype: T, optional: true}
  rest: {variadic: true, shape: "(B, _)", dtype: T}
let:
  lengths: (L, *(clip.shape[1] for clip in rest))
cases:
  - when: mode == "append"
    let: {total: sum(lengths)}
  - let: {total: max(lengths)}
outputs:
  y: (B, total + sum(pads))
  sizes: {shape: (len(lengths)), dtype: int64}
---
op: Best
doc: The `k` greatest scores of each row, and those of them that are positive.
inputs:
  scores: {shape: "(B, N)", dtype: float32}
  k: {shape: (), dtype: int64, values: {min: 1, max: N}}
let:
  count: k.value[0]
outputs:
  values: (B, count)
  places: {shape: "(B, count)", dtype: int64}
  doubled: (B, 2 * count)
  positive: (unknown(max=B * N))
---
op: Frames
doc: Cuts a signal into frames. One that is shorter than a frame stays as it is.
attrs:
  size: {type: int, min: 1, default: 4}
  hop: {type: int, min: 1, default: size}
inputs:
  x: {shape: "(B, L)", dtype: float32}
outputs:
  y: (B, (L - size) // hop + 1, size) if L >= size else (B, L)
  padded: {shape: "(B, 2 ** bit_length(L - 1))", optional: true}
  side: {shape: "(isqrt(L), 1 << B)", optional: true}
