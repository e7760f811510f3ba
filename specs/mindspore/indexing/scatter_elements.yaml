op: TensorScatterElements
doc: A copy with each update written, or added, where GatherD would pick it.
attrs:
  axis: {type: int, default: 0, min: -len(dims), max: len(dims) - 1}
  reduce: {type: str, choices: {none: 0, add: 1}, default: none}
dtypes:
  T: [floats, signed, unsigned, bool]
inputs:
  data: {shape: (*dims), dtype: T}
  indices: {shape: (*places), dtype: index_type}
  updates: {shape: (*places), dtype: T}
require:
  - len(places) == len(dims)
  - check: all(p <= d for p, d in zip(remove(places, axis), remove(dims, axis)))
    message: off the axis, the indices {places} must fit in {dims}
outputs:
  out: dims
examples:
  - {inputs: {data: [4, 5], indices: [9, 5], updates: [9, 5]}, outputs: {out: [4, 5]}}
