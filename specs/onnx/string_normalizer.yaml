op: StringNormalizer
since: 10
doc: Drops stop words from a row of strings and changes the case. A row is never left empty.
attrs:
  case_change_action: {type: str, choices: [LOWER, UPPER, NONE], default: NONE}
  is_case_sensitive: {type: bool, default: false}
  locale: {type: str, optional: true}
  stopwords: {type: strs, optional: true}
inputs:
  X: {shape: "(*batch, C)", dtype: string}
require:
  - {check: "batch in ((), (1,))", message: "X must be a vector or one row, not {X.shape}"}
let:
  most: max(C, 1)
outputs:
  Y: (*batch, unknown(min=1, max=most) if given(stopwords) and len(stopwords) > 0 else most)
examples:
  - {inputs: {X: [4]}, attrs: {case_change_action: UPPER}, outputs: {Y: [4]}}
  - {inputs: {X: [1, 4]}, attrs: {stopwords: [the]}, outputs: {Y: [1, null]}}
