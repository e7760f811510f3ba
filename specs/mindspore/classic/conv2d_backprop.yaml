op: Conv2DBackpropInput
doc: The gradient of Conv2D with respect to its images.
implements: {sets: {pad_list: pad}}
attrs:
  out_channel: {type: int, min: 1, doc: It only repeats the shapes.}
  kernel_size: {type: ints, len: 2, min: 1, doc: It only repeats the shapes.}
  pad_mode: {type: str, default: valid, choices: [valid, same, pad]}
  pad: {type: ints, len: 4, min: 0, default: 0, doc: "Top, bottom, left and right."}
  pad_list: {type: ints, optional: true, doc: What the forward op padded. It overrides `pad`.}
  mode: {type: int, default: 1, choices: [1]}
  stride: {type: ints, repeat: 2, min: 1, default: [1, 1]}
  dilation: {type: ints, repeat: 2, min: 1, default: [1, 1]}
  group: {type: int, min: 1, default: 1}
  data_format: {type: layout, default: NCHW, choices: [NCHW], doc: Only the GPU takes another.}
dtypes:
  T: [int8, int32, float16, bfloat16, float32]
inputs:
  out_backprop: {shape: "(N, K, _, _)", dtype: T}
  filter: {shape: "(K, C, kernel_h, kernel_w)", dtype: T}
  input_sizes: {type: ints, shape: "(4,)", dtype: index_type, values: {min: 0}}
let:
  images: input_sizes.value
  filters: (K, C, kernel_h, kernel_w)
  padded: (pad_list if given(pad_list) else pad) if pad_mode == "pad" else (0, 0, 0, 0)
  forward: >-
    mindspore.Conv2D(images, filters, out_channel=K, kernel_size=filters[2:], pad_mode=pad_mode,
                     pad=padded, stride=stride, dilation=dilation, group=group)
require:
  - check: pad_mode == "pad" or sum(pad) == 0
    message: pad is {pad}, but pad_mode is {pad_mode}
  - check: forward.shape == out_backprop.shape
    message: images of shape {images} give {forward.shape}, but the gradient has {out_backprop.shape}
outputs:
  output: (same(N, images[0]), same(C * group, images[1]), images[2], images[3])
reference:
  wrong:
    - {when: 0 in images, reason: The CPU kernel cannot be set up for empty images.}
  lenient:
    - {rule: K is, when: group > 1, reason: The kernel drops filters that fill no group.}
    - {rule: is too wide, reason: The kernel rounds a negative count of windows up to 1.}
sample:
  pad_list: [[0, 0, 0, 0], [1, 1, 2, 2]]
examples:
  - inputs: {out_backprop: [null, 16, 10, 10], filter: [16, 6, 5, 5]}
    attrs: {input_sizes: [4, 6, 14, 14], out_channel: 16, kernel_size: 5}
    outputs: {output: [4, 6, 14, 14]}
  - inputs: {out_backprop: [4, 16, 10, 10], filter: [16, 6, 5, 5]}
    attrs: {input_sizes: [4, 6, 15, 14], out_channel: 16, kernel_size: 5}
    error: but the gradient has
---
op: Conv2DBackpropFilter
extends: Conv2DBackpropInput
doc: The gradient of Conv2D with respect to its filters.
attrs:
  out_channel: {min: null}
  pad: {min: null, doc: Only `pad_list` is read.}
  kernel_size: {len: null, min: null, repeat: 2}
  pad_list: {optional: false, default: [0, 0, 0, 0]}
  dilation: {default: [1, 1, 1, 1]}
inputs:
  out_backprop: {shape: "(N, K, _, _)", dtype: T}
  filter: null
  input_sizes: null
  input: {shape: "(N, C * group, H, W)", dtype: T}
  filter_sizes: {type: ints, shape: "(4,)", dtype: index_type, values: {min: 1}}
let:
  images: (N, C * group, H, W)
  filters: filter_sizes.value
  padded: pad_list if pad_mode == "pad" else (0, 0, 0, 0)
require:
  - check: forward.shape == out_backprop.shape
    message: images of shape {images} give {forward.shape}, but the gradient has {out_backprop.shape}
outputs:
  output: (same(K, filters[0]), same(C, filters[1]), filters[2], filters[3])
reference:
  wrong: null
  lenient:
    - {rule: is too wide, reason: The kernel rounds a negative count of windows up to 1.}
    - {rule: out_channel is, when: group > 1, reason: The kernel drops filters that fill no group.}
    - {rule: group must be at least 1, reason: The CPU kernel takes any group below 2 as 1.}
    - {rule: does not fit, when: H == 0 or W == 0, reason: An empty image is not looked at.}
examples:
  - inputs: {out_backprop: [null, 16, 10, 10], input: [null, 6, 14, 14]}
    attrs: {filter_sizes: [16, 6, 5, 5], out_channel: 16, kernel_size: 5}
    outputs: {output: [16, 6, 5, 5]}
  - inputs: {out_backprop: [4, 16, 10, 10], input: [4, 6, 14, 14]}
    attrs: {filter_sizes: [16, 6, 3, 3], out_channel: 16, kernel_size: 3}
    error: but the gradient has
