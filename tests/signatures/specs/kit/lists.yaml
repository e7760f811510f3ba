op: Pick
inputs:
  x: (*dims)
  at: {list: true, optional_items: true, shape: (n), dtype: int64}
  last: ()
require:
  - len(at) <= len(dims)
  - any(given(i) for i in at)
outputs:
  y: (n, *(d for d, i in zip(dims[:len(at)], at) if not given(i)), *dims[len(at):])
examples:
  - {inputs: {x: [4, 5, 6], at: [null, [2]], last: []}, outputs: {y: [2, 4, 6]}}
---
op: Products
inputs:
  xs: {list: true, shape: "(_, K)"}
  ws: {list: true, shape: "(K, _)"}
  scales: {list: true, shape: (), optional: true}
require:
  - len(ws) == len(xs)
outputs:
  ys:
    list: true
    shapes: ((x.shape[0], w.shape[1]) for x, w in zip(xs, ws))
    dtype: promote(xs, scales)
  depth: {type: int, value: K}
ensure:
  - len(ys) == len(xs)
examples:
  - {inputs: {xs: [[2, 3]], ws: [[3, 4]]}, outputs: {ys: [[2, 4]], depth: 3}}
  - {inputs: {xs: ..., ws: ...}, outputs: {ys: ...}}
---
op: ZeroAll
inputs:
  xs: {list: true, allow_empty: true}
outputs:
  ys: {alias: xs}
