op: Everything
attrs:
  count: {type: int, default: 2, min: 0}
  ratio: {type: float, default: 0.1, min: 0, max: 10}
  flag: {type: bool, default: true}
  mode: {type: str, default: 'say "a"'}
  pads: {type: ints, default: [], min: 0}
  scales: {type: floats, optional: true, min: 0, max: 10}
  words: {type: strs, optional: true}
  to: {type: dtype, default: float16}
inputs:
  x: (N)
  mask: {shape: (M), optional: true}
  extra: {shape: (K), optional: true}
let:
  scaled: (int(s * 3000000) for s in scales) if given(scales) else ()
  more: (len(words),) if given(words) else ()
outputs:
  y:
    shape: >-
      (count, int(ratio * 30), 1 if flag else 2, 3 if mode == "b" else 4, *pads, *scaled, *more,
       M if given(mask) else 7, K if given(extra) else 8)
    dtype: to
  z: {shape: (N), optional: true}
