op: Mul
inputs: {a: {}, b: {}}
outputs:
  y: {shape: "broadcast(a.shape, b.shape)", dtype: "promote(a, b)"}
examples:
  - {inputs: {a: {shape: [2], dtype: int8}, b: 1.0}, outputs: {y: {shape: [2], dtype: float32}}}
---
op: Accumulate
dtypes: {T: [int32, float16]}
inputs:
  total: {shape: (*dims), dtype: T}
  more: {dtype: T}
require:
  - is_number(more) or more.shape == dims
outputs:
  total: {alias: total}
---
op: Store
inputs:
  cache: {shape: "(L, D)", written: true}
  rows: (n, D)
require:
  - n <= L
outputs: {}
examples:
  - {inputs: {cache: [8, 2], rows: [3, 2]}, outputs: {}}
---
op: Fill
inputs:
  shape: {type: ints, shape: (_), dtype: int32, values: {min: 0}}
outputs:
  y: {shape: shape.value, dtype: float32}
examples:
  - {attrs: {shape: [3, 4]}, outputs: {y: [3, 4]}}
---
op: Measure
attrs:
  scale: {type: number, default: 2, min: -9, max: 9}
inputs:
  x: (N, *rest)
outputs:
  shape: {type: ints, value: x.shape}
  half: {type: float, value: N / 2}
  empty: {type: bool, value: N == 0}
  scaled: {type: number, value: scale}
  found: {type: int}
examples:
  - {inputs: {x: [3, null]}, outputs: {shape: [3, null], half: 1.5, empty: false, found: null}}
---
op: Factor
attrs:
  vectors: {type: bool, default: true}
  extra: {type: int, default: 0}
inputs:
  a: (M, N)
  mask: {shape: (K), dtype: int64, optional: true}
outputs:
  u: {shape: "(M, min(M, N))", when: vectors}
  s: (min(M, N))
  kept: {shape: (K), dtype: int64, value: mask.value, when: given(mask)}
  spare: {shape: (extra - 1), when: extra > 0}
ensure:
  - u.shape[1] == s.shape[0]
  - spare.shape[0] < extra
examples:
  - {inputs: {a: [5, 3]}, attrs: {vectors: false}, outputs: {u: null, s: [3]}}
