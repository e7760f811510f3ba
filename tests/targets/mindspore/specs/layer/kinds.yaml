op: Kinds
doc: Has an attribute of every kind, and shows each in its output.
attrs:
  count: {type: int, doc: The only one that is required.}
  scale: {type: float, default: 0.7}
  flag: {type: bool, default: true}
  mode: {type: str, choices: [wide, narrow], default: wide}
  level: {type: int, choices: [1, 2], default: 1}
  label: {type: str, default: plain}
  data_format: {type: layout, default: NCHW}
  sizes: {type: ints, default: [2, 3]}
  steps: {type: ints, len: 2, default: 1}
  ratios: {type: floats, default: [0.5]}
  tags: {type: strs, default: [a, b]}
  to: {type: dtype, default: float16}
  like: {type: tensor, optional: true}
inputs:
  x: {shape: "(N, C, H)", layout: data_format}
outputs:
  y:
    shape: >-
      (count, floor(10 * scale), 1 if flag else 2, 3 if mode == "wide" else 4, level,
       5 if label == "plain" else 6, C, sum(sizes), sum(steps), floor(4 * sum(ratios)), len(tags),
       like.value[0] if given(like) else 0)
    dtype: to
