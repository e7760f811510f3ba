op: BatchMatMul
extends: mindspore.BatchMatMul
implements: BatchMatMul
doc: Wrong on purpose, as the columns come from the first matrix.
outputs:
  output: (*batch, a[0], a[1])
