doc: Primitives of MindSpore, with the arguments of their OpDefs.
reference: mindspore

functions:
  has(mask, i): mask >> i & 1 == 1
  # Where a slice starts or stops on an axis, as in Python.
  bound(i, size, step): >-
    clamp(i + size if i < 0 else i, 0 if step > 0 else -1, size if step > 0 else size - 1)
  sliced(size, start, stop, step, from_edge, to_edge): >-
    max(0, ceil_div(((size if step > 0 else -1) if to_edge else bound(stop, size, step))
                    - ((0 if step > 0 else size - 1) if from_edge else bound(start, size, step)), step))
  oriented(dims, transposed): (*dims[:-2], dims[-1], dims[-2]) if transposed else dims
