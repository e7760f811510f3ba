op: OptionalGetElement
since: 18
doc: Gives what an optional holds. A plain tensor holds itself.
dtypes:
  O: [basic, bfloat16 since 28, narrow since 28, float6_e2m3fn since 28, float6_e3m2fn since 28]
inputs:
  input: {dtype: O}
outputs:
  output: {shape: input.shape, value: input.value}
examples:
  - {inputs: {input: [2, 3]}, outputs: {output: [2, 3]}}
---
op: OptionalHasElement
extends: OptionalGetElement
since: 18
doc: Tells whether the input is there and holds something.
inputs:
  input: {optional: true}
outputs:
  output: {shape: (), dtype: bool, value: "(False,) if not given(input) else None"}
examples:
  - {inputs: {input: [2, 3]}, outputs: {output: {shape: [], dtype: bool}}}
  - {outputs: {output: {shape: [], value: [false]}}}
