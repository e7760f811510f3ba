# These take a map, for which the vector of its values stands here.
op: DictVectorizer
doc: Makes one sample of a map, with a feature for each word of a vocabulary.
attrs:
  int64_vocabulary: {type: ints, optional: true}
  string_vocabulary: {type: strs, optional: true}
dtypes:
  T: [float32, float64, int64, string]
inputs:
  X: {shape: (_), dtype: T}
require:
  - check: given(int64_vocabulary) != given(string_vocabulary)
    message: give either int64_vocabulary or string_vocabulary
outputs:
  Y: (1, count(int64_vocabulary) + count(string_vocabulary))
reference:
  onnxruntime: "*"
  kernel: kernels:on_map
  lenient:
    - {rule: give either, reason: The kind of the keys picks one.}
examples:
  - {inputs: {X: [2]}, attrs: {string_vocabulary: [a, b, c]}, outputs: {Y: [1, 3]}}
---
op: CastMap
doc: Makes one sample of a map's values, in the order of their keys or else at those positions.
attrs:
  cast_to: {type: str, choices: [TO_FLOAT, TO_STRING, TO_INT64], default: TO_FLOAT}
  map_form: {type: str, choices: [DENSE, SPARSE], default: DENSE}
  max_map: {type: int, default: 1}
inputs:
  X: {shape: (entries), dtype: [float32, string]}
require:
  - map_form == "DENSE" or max_map >= 1
outputs:
  Y:
    shape: (1, entries if map_form == "DENSE" else max_map)
    dtype: lookup(cast_to, ("TO_FLOAT", float32), ("TO_STRING", string), ("TO_INT64", int64))
reference: {onnxruntime: "*", kernel: kernels:on_map}
examples:
  - {inputs: {X: [2]}, attrs: {map_form: SPARSE, max_map: 9}, outputs: {Y: [1, 9]}}
