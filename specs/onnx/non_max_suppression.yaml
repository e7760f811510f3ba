op: NonMaxSuppression
since: 10
doc: Lists the batch, class and index of each box that no better box overlaps too much.
attrs:
  center_point_box: {type: bool, default: false}
inputs:
  boxes: {shape: "(N, count, 4)", dtype: float32}
  scores: {shape: "(N, classes, count)", dtype: float32}
  max_output_boxes_per_class: {dtype: int64, optional: true}
  iou_threshold: {dtype: float32, values: {min: 0, max: 1}, optional: true}
  score_threshold: {dtype: float32, optional: true}
require:
  - scalar_if_given(max_output_boxes_per_class)
  - scalar_if_given(iou_threshold)
  - scalar_if_given(score_threshold)
let:
  most: >-
    clamp(max_output_boxes_per_class.value[0], 0, count) if given(max_output_boxes_per_class) else 0
  least: 0 if given(score_threshold) else min(most, 1)
outputs:
  selected_indices:
    shape: (unknown(min=N * classes * least, max=N * classes * most), 3)
    dtype: int64
reference:
  lenient:
    - {rule: scalar_if_given, reason: The first element is taken.}
examples:
  - inputs: {boxes: [1, 6, 4], scores: [1, 2, 6], max_output_boxes_per_class: {value: [3]}}
    outputs: {selected_indices: [null, 3]}
  - {inputs: {boxes: [1, 6, 4], scores: [1, 2, 6]}, outputs: {selected_indices: [0, 3]}}
