op: [Log, Log1p]
doc: The natural logarithm of each element, or of one more than it.
inputs:
  input: {dtype: mixable}
outputs:
  output: {shape: input.shape, dtype: as_float(input.dtype)}
examples:
  - {inputs: {input: {shape: [3], dtype: int32}}, outputs: {output: {shape: [3], dtype: float32}}}
---
op: [Log2, Log10, Exp2]
extends: Log
doc: The logarithm of each element to the base 2 or 10, or 2 to its power.
reference: none
---
op: [Exp, Expm1]
extends: Log
doc: Raises e to the power of each element. Expm1 then takes one away.
inputs:
  input: {dtype: [floats, complex, int64, bool]}
---
op: [Erf, Erfc]
extends: Exp
doc: The Gauss error function of each element, or one minus it.
---
op: Erfinv
extends: Log
doc: The inverse of the Gauss error function, for each element.
---
op: Logit
extends: Log
doc: The log-odds of each element, `log(p / (1 - p))`.
attrs:
  eps: {type: float, default: -1.0, doc: "Unless it is negative, p is kept this far from 0 and 1."}
inputs:
  input: {dtype: [floats, complex]}
