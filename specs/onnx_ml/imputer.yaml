op: Imputer
doc: Replaces the elements that stand for a missing value.
attrs:
  imputed_value_floats: {type: floats, optional: true}
  imputed_value_int64s: {type: ints, optional: true}
  replaced_value_float: {type: float, default: 0}
  replaced_value_int64: {type: int, default: 0}
dtypes:
  T: [feature]
inputs:
  X: {dtype: T}
require:
  - X.rank >= 1
  - check: (count(imputed_value_floats) > 0) != (count(imputed_value_int64s) > 0)
    message: give either imputed_value_floats or imputed_value_int64s
  - (T in float) == (count(imputed_value_floats) > 0)
outputs:
  Y: X.shape
examples:
  - inputs: {X: {shape: [5, 2], dtype: float32}}
    attrs: {imputed_value_floats: [0.5, 2]}
    outputs: {Y: [5, 2]}
