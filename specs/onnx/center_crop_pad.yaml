op: CenterCropPad
since: 18
doc: Crops or pads axes to given sizes, evenly at both ends.
attrs:
  axes: {type: ints, min: -len(dims), max: len(dims) - 1, optional: true}
dtypes:
  T: [basic, bfloat16]
inputs:
  input_data: {shape: "(*dims,)", dtype: T}
  shape: {shape: (len(axes) if given(axes) else len(dims)), dtype: index_type, values: {min: 0}}
outputs:
  output_data: put(dims, axes, shape.value) if given(axes) else shape.value
examples:
  - inputs: {input_data: [20, 8, 3], shape: {value: [10, 9]}}
    attrs: {axes: [0, -2]}
    outputs: {output_data: [10, 9, 3]}
