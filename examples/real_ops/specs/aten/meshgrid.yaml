op: meshgrid
doc: Spreads each vector over the grid that they all span.
attrs:
  indexing: {type: str, choices: [ij, xy], default: ij}
dtypes:
  T: [standard]
inputs:
  tensors: {list: true, dtype: T}
let:
  sizes: (numel(x) for x in tensors)
  grid: (*reversed(sizes[:2]), *sizes[2:]) if indexing == "xy" else sizes
require:
  - check: all(x.rank <= 1 for x in tensors)
    message: each tensor must be a scalar or a vector
outputs:
  grids: {list: true, shapes: "fill(grid, len(tensors))", dtype: T}
examples:
  - {inputs: {tensors: [[2], [3]]}, attrs: {indexing: xy}, outputs: {grids: [[3, 2], [3, 2]]}}
