op: [InplaceErfinv, InplaceExp, InplaceFloor, InplaceLog, InplaceReLU, InplaceSigmoid, InplaceSiLU,
     InplaceTanh]
doc: Overwrites each element with a function of it.
inputs:
  input: {dtype: all}
outputs:
  output: {alias: input}
reference: none
examples:
  - {inputs: {input: {shape: [2, null], dtype: float16}}, outputs: {output: {shape: [2, null], dtype: float16}}}
---
op: InplaceSign
extends: InplaceExp
doc: Overwrites each element with its sign.
inputs:
  input: {dtype: [real, unsigned, bool]}
---
op: InplaceElu
extends: mindspore.EluExt
doc: Overwrites each negative element with `alpha * (exp(x) - 1)`.
outputs:
  output: {alias: input, shape: null}
---
op: InplaceHardtanh
extends: mindspore.Hardtanh
doc: Clamps a tensor in place, by default between -1 and 1.
outputs:
  output: {alias: input, shape: null}
---
op: InplaceThreshold
extends: mindspore.Threshold
doc: Overwrites with `value` each element that is not above the threshold.
outputs:
  output: {alias: input, shape: null}
