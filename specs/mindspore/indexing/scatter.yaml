op: ScatterValue
doc: >-
  A copy with a number written at each index, which replaces that element's own position along an
  axis.
signature: [input, dim, index, src, reduce]
attrs:
  dim: {type: int, min: first_axis(dims), max: last_axis(dims)}
  src: number
  reduce: {type: str, choices: {none: 0, add: 1, multiply: 2}, default: none}
dtypes:
  T: [all]
inputs:
  input: {shape: (*dims), dtype: T}
  index: {shape: (*places), dtype: index_type}
require:
  - len(places) == len(dims)
  - check: all(p <= d for p, d in zip(reduced_along(places, dim, False), reduced_along(dims, dim, False)))
    message: off the axis, the index {places} must fit in {dims}
outputs:
  out: dims
reference:
  wrong:
    - {when: len(dims) == 0, reason: The CPU kernel takes no scalar.}
    - {when: 0 in dims, reason: MindSpore refuses an empty input.}
    - error: Launch kernel failed
      reason: After other calls, the CPU kernel fails on some that it runs in a fresh process.
    - {error: SIGFPE, reason: It dies of some of those too.}
examples:
  - {inputs: {input: [4, 5], index: [2, 9]}, attrs: {dim: 1, src: 1.5}, outputs: {out: [4, 5]}}
---
op: Scatter
extends: ScatterValue
doc: A copy with elements of `src` written where GatherD would pick them.
attrs:
  src: null
inputs:
  src: {dtype: T}
require:
  - ...
  - check: src.rank == len(places) and all(p <= s for p, s in zip(places, src.shape))
    message: the index {places} must fit in src {src.shape}
reference:
  wrong:
    - {when: len(dims) == 0, reason: The CPU kernel takes no scalar.}
    - {when: 0 in dims or 0 in src.shape, reason: MindSpore refuses an empty input or source.}
    - {when: src.shape != places, reason: The CPU kernel takes no source larger than the index.}
    - error: Launch kernel failed
      reason: After other calls, the CPU kernel fails on some that it runs in a fresh process.
---
op: ScatterAddExt
extends: Scatter
rename: {out: output}
doc: A copy with elements of `src` added where GatherD would pick them.
signature: [input, dim, index, src]
attrs:
  reduce: null
dtypes:
  T: [floats, signed, unsigned, bool]
reference: none
---
op: [InplaceScatterAdd, InplaceScatterSrc]
extends: ScatterAddExt
doc: Adds or writes elements of `src` to the input, where GatherD would pick them.
dtypes:
  T: [all]
outputs:
  output: {shape: null, alias: input}
---
op: InplaceScatterSrcReduce
extends: InplaceScatterSrc
doc: Adds or multiplies elements of `src` into the input, where GatherD would pick them.
signature: [input, dim, index, src, reduce]
attrs:
  reduce: {type: str, choices: {add: 1, multiply: 2}}
---
op: InplaceScatterValue
extends: ScatterValue
rename: {out: output, src: value}
doc: Writes a number to the input, where GatherD would pick.
signature: [input, dim, index, value]
attrs:
  reduce: null
outputs:
  output: {shape: null, alias: input}
reference: none
---
op: InplaceScatterValueReduce
extends: InplaceScatterValue
doc: Adds or multiplies a number into the input, where GatherD would pick.
signature: [input, dim, index, value, reduce]
attrs:
  reduce: {type: str, choices: {add: 1, multiply: 2}}
