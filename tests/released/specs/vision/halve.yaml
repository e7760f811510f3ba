op: [Halve, Bisect]
attrs:
  lambda: {type: float, default: 1.0}
inputs:
  x: (N, 2 * L)
outputs:
  y: (N, L)
export:
  attrs: {length: L, weight: lambda}
examples:
  - {inputs: {x: [1, 6]}, outputs: {y: [1, 3]}, exported: {length: 3, weight: 1.0}}
