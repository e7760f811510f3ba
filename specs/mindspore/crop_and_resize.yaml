op: CropAndResize
doc: Cuts boxes out of channels-last images, and brings them all to one size.
attrs:
  method: {type: str, default: bilinear, choices: [bilinear, nearest, bilinear_v2]}
  extrapolation_value: {type: float, default: 0.0, doc: What lies outside an image.}
inputs:
  x: {shape: "(N, _, _, C)", dtype: [signed, uint8, uint16, float16, float32, float64]}
  boxes: {shape: "(B, 4)", dtype: float32}
  box_index: {shape: "(B,)", dtype: int32, values: {min: 0, max: N - 1}}
  crop_size: {type: ints, shape: "(2,)", dtype: index_type, values: {min: 1}}
outputs:
  y: {shape: "(B, *crop_size.value, C)", dtype: float32}
reference:
  lenient:
    - {rule: "(2,): its rank must be 1", reason: MindSpore flattens crop_size.}
    - {rule: box_index.value, when: C == 0, reason: The kernel does not run on an empty output.}
examples:
  - inputs: {x: [2, 64, 64, 3], boxes: [5, 4], box_index: [5], crop_size: {value: [24, 16]}}
    outputs: {y: {shape: [5, 24, 16, 3], dtype: float32}}
  - inputs: {x: [2, 64, 64, 3], boxes: [null, 4], box_index: [5], crop_size: [2]}
    outputs: {y: [5, null, null, 3]}
