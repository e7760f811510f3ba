op: ConstantOfShape
since: 9
doc: Fills a shape with one element, by default a float32 zero.
attrs:
  value: {type: tensor, optional: true}
inputs:
  input: {shape: (_), dtype: int64, values: {min: 0}}
require:
  - check: not given(value) or numel(value) == 1
    message: value must hold one element
  - not given(value) or value.dtype in fillable
outputs:
  output:
    shape: input.value
    dtype: value.dtype if given(value) else float32
    value: fill(value.value[0] if given(value) else 0, numel(output))
    value_range: (value.value[0], value.value[0], 0) if given(value) else None
examples:
  - {inputs: {input: {value: [4, 0]}}, outputs: {output: {shape: [4, 0], dtype: float32}}}
  - inputs: {input: {value: [2]}}
    attrs: {value: {dtype: int64, value: [7]}}
    outputs: {output: {dtype: int64, value: [7, 7]}}
