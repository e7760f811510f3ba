op: Size
doc: Counts a tensor's elements.
dtypes:
  T: [any_type]
inputs:
  data: {dtype: T}
outputs:
  size: {shape: (), dtype: int64, value: (numel(data))}
examples:
  - {inputs: {data: [2, 3]}, outputs: {size: {shape: [], dtype: int64, value: [6]}}}
