op: CategoryMapper
doc: Turns the names of categories into their numbers, or the numbers into the names.
attrs:
  cats_strings: strs
  cats_int64s: {type: ints, len: len(cats_strings)}
  default_int64: {type: int, default: -1}
  default_string: {type: str, default: _Unused}
dtypes:
  T1: [string, int64]
inputs:
  X: {dtype: T1}
outputs:
  Y: {shape: X.shape, dtype: int64 if T1 == string else string}
examples:
  - inputs: {X: {shape: [5], dtype: string}}
    attrs: {cats_strings: [a, b], cats_int64s: [3, 4]}
    outputs: {Y: {shape: [5], dtype: int64}}
---
op: LabelEncoder
extends: CategoryMapper
doc: Looks each element up in a table.
attrs:
  cats_strings: null
  cats_int64s: null
  classes_strings: strs
examples:
  - inputs: {X: {shape: [5], dtype: int64}}
    attrs: {classes_strings: [a, b]}
    outputs: {Y: {shape: [5], dtype: string}}
---
since: 2
attrs:
  classes_strings: null
  default_float: {type: float, default: -0.0}
  default_tensor: {type: tensor, optional: true, since: 4}
  keys_floats: {type: floats, optional: true}
  keys_int64s: {type: ints, optional: true}
  keys_strings: {type: strs, optional: true}
  keys_tensor: {type: tensor, optional: true, since: 4}
  values_floats: {type: floats, optional: true}
  values_int64s: {type: ints, optional: true}
  values_strings: {type: strs, optional: true}
  values_tensor: {type: tensor, optional: true, since: 4}
dtypes:
  T1: [string, int64, float32, int16 since 4, int32 since 4, float64 since 4]
require:
  - check: >-
      sum((given(keys_floats), given(keys_int64s), given(keys_strings), given(keys_tensor))) == 1
    message: exactly one list of keys must be given
  - check: >-
      sum((given(values_floats), given(values_int64s), given(values_strings),
           given(values_tensor))) == 1
    message: exactly one list of values must be given
  - check: >-
      T1 == (keys_tensor.dtype if given(keys_tensor) else float32 if given(keys_floats)
             else int64 if given(keys_int64s) else string)
    message: the keys must have the dtype of X
  - >-
    not given(values_tensor)
    or values_tensor.dtype in (string, int16, int32, int64, float32, float64)
outputs:
  Y:
    dtype: >-
      values_tensor.dtype if given(values_tensor) else float32 if given(values_floats)
      else int64 if given(values_int64s) else string
examples:
  - inputs: {X: {shape: [5], dtype: string}}
    attrs: {keys_strings: [a, b], values_floats: [0.5, 2]}
    outputs: {Y: {shape: [5], dtype: float32}}
