op: DepthToSpace
doc: Shares its name with a built-in op, and its namespace with one of MindSpore's.
inputs:
  x: (*dims)
outputs:
  y: reversed(dims)
