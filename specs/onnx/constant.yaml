op: Constant
doc: Gives the tensor that its one attribute holds.
attrs:
  value: tensor
require:
  # The standard admits only floats before opset 9, which no exporter or runtime kept to.
  - value.dtype in any_type
outputs:
  output: {shape: value.shape, dtype: value.dtype, value: value.value}
reference:
  wrong:
    - {error: has unsupported type, reason: ONNX's checker keeps to the floats.}
examples:
  - attrs: {value: {dtype: int64, value: [2, 3]}}
    outputs: {output: {dtype: int64, value: [2, 3]}}
---
since: 11
attrs:
  value: {optional: true}
  sparse_value: {type: tensor, optional: true}
require:
  - check: given(value) != given(sparse_value)
    message: exactly one attribute must be given
cases:
  - when: given(value)
    require: [value.dtype in any_type]
    outputs:
      output: {shape: value.shape, dtype: value.dtype, value: value.value}
  - when: given(sparse_value)
    require: [sparse_value.dtype in any_type]
    outputs:
      output: {shape: sparse_value.shape, dtype: sparse_value.dtype, value: sparse_value.value}
outputs: null
reference:
  wrong: null
examples:
  - attrs: {value: {dtype: int64, value: [2, 3]}}
    outputs: {output: {dtype: int64, value: [2, 3]}}
---
since: 12
attrs:
  value_int: {type: int, optional: true}
  value_ints: {type: ints, optional: true}
  value_float: {type: float, optional: true}
  value_floats: {type: floats, optional: true}
  value_string: {type: str, optional: true}
  value_strings: {type: strs, optional: true}
require:
  - check: >-
      sum((given(value), given(sparse_value), given(value_int), given(value_ints),
           given(value_float), given(value_floats), given(value_string), given(value_strings))) == 1
    message: exactly one attribute must be given
cases:
  - ...
  - when: given(value_int)
    outputs: {output: {shape: (), dtype: int64, value: (value_int)}}
  - when: given(value_ints)
    outputs: {output: {shape: (len(value_ints)), dtype: int64, value: value_ints}}
  - when: given(value_float)
    outputs: {output: {shape: (), dtype: float32, value: (value_float)}}
  - when: given(value_floats)
    outputs: {output: {shape: (len(value_floats)), dtype: float32, value: value_floats}}
  - when: given(value_string)
    outputs: {output: {shape: (), dtype: string}}
  - when: given(value_strings)
    outputs: {output: {shape: (len(value_strings)), dtype: string}}
examples:
  - {attrs: {value_ints: [2, 3]}, outputs: {output: {dtype: int64, value: [2, 3]}}}
  - {attrs: {value_int: 2, value_float: 3}, error: exactly one}
