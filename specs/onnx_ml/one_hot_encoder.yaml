op: OneHotEncoder
doc: Adds an axis of categories, along which each element's own is marked.
attrs:
  cats_int64s: {type: ints, optional: true}
  cats_strings: {type: strs, optional: true}
  zeros: {type: bool, default: true, doc: "If false, an unknown category is an error."}
inputs:
  X: {dtype: [feature, string]}
require:
  - check: given(cats_int64s) != given(cats_strings)
    message: give either cats_int64s or cats_strings
  - count(cats_int64s) + count(cats_strings) >= 1
outputs:
  Y: {shape: "(*X.shape, count(cats_int64s) + count(cats_strings))", dtype: float32}
reference:
  wrong:
    - when: not zeros
      error: Unknown Category
      reason: The elements of the test are no categories.
examples:
  - {inputs: {X: [5, 1]}, attrs: {cats_int64s: [1, 2, 3]}, outputs: {Y: [5, 1, 3]}}
