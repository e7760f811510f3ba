op: Fill
doc: Its output's shape is its input's value.
inputs:
  sizes: {shape: "(_,)", dtype: [int32, int64], values: {min: 0}}
outputs:
  y: {shape: sizes.value, dtype: float32}
---
op: Pick
doc: Checks a value that no shape depends on.
inputs:
  x: (N,)
  picks: {shape: "(K,)", dtype: int64, values: {min: 0, max: N - 1}}
outputs:
  y: (K,)
---
op: Parts
doc: Has optional inputs and outputs.
dtypes:
  T: [float32, float16]
inputs:
  x: {shape: "(N,)", dtype: T}
  first: {shape: "(A,)", dtype: T, optional: true}
  second: {shape: "(B,)", dtype: T, optional: true}
outputs:
  y: (N, A if given(first) else 0, B if given(second) else 0)
  mask: {shape: "(N,)", dtype: bool, optional: true}
---
op: Each
doc: Has a variadic input and a variadic output.
attrs:
  times: {type: int, default: 2, min: 0}
inputs:
  xs: {shape: "(_,)", variadic: true}
outputs:
  ys:
    shapes: ((x.shape[0] * times,) for x in xs)
    dtype: xs[0].dtype
---
op: Pair
doc: Has two outputs, and attributes that a running graph must read.
attrs:
  sizes: {type: ints, len: 2, min: 0}
  scale: float
  mode: {type: str, choices: [wide, narrow]}
  flag: bool
inputs:
  x: (N,)
  extra: {shape: "(1,)", dtype: [int32, int64], values: {min: 0}}
outputs:
  y: (N, *sizes, extra.value[0])
  z: {shape: "(floor(N * scale), 3 if mode == 'wide' else 4, 1 if flag else 2)", dtype: int32}
---
op: Scale
doc: Has a shape that shows the last digits of its floats.
attrs:
  factor: float
  ratios: {type: floats, len: 2}
inputs:
  x: (N,)
outputs:
  y: (floor(N * factor), floor(N * ratios[0]), ceil(N * ratios[1]))
---
op: Join
doc: Has two lists, with a value that decides a shape between them.
inputs:
  xs: {list: true, shape: "(_,)"}
  extra: {shape: "(1,)", dtype: int32, values: {min: 0}}
  ws: {list: true, shape: "(_,)"}
outputs:
  ys:
    list: true
    shapes: ((x.shape[0], extra.value[0], sum(w.shape[0] for w in ws)) for x in xs)
    dtype: xs[0].dtype
---
op: Halve
doc: Has a dim that depends on data. Its kernel keeps half of the rows.
inputs:
  x: (N, C)
outputs:
  y: (unknown(max=N), C)
---
op: Rows
doc: Has a list whose length a dim decides.
inputs:
  x: (N, C)
outputs:
  rows: {list: true, shapes: "fill((C,), N)"}
