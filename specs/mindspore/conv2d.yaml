op: Conv2D
doc: Slides filters over images. Each filter sees one group of the channels.
implements: {sets: {pad_list: pad}}
attrs:
  out_channel: {type: int, min: 1}
  kernel_size: {type: ints, len: 2, min: 1}
  mode: {type: int, default: 1, choices: [1], doc: Cross-correlation is the only mode.}
  pad_mode: {type: str, default: valid, choices: [valid, same, pad]}
  pad: {type: ints, len: 4, min: 0, default: 0, doc: "Top, bottom, left and right."}
  stride: {type: ints, repeat: 2, min: 1, default: [1, 1]}
  dilation: {type: ints, repeat: 2, min: 1, default: [1, 1]}
  group: {type: int, min: 1, default: 1}
  data_format: {type: layout, default: NCHW}
dtypes:
  T: [int8, int32, int64, float16, bfloat16, float32]
inputs:
  x: {shape: "(N, C * group, H, W)", dtype: T, layout: data_format}
  w: {shape: "(out_channel, C, kernel_size[0], kernel_size[1])", dtype: T, layout: data_format}
require:
  - check: is_window(stride) and is_window(dilation)
    message: stride and dilation must have 2 or 4 items, not {stride} and {dilation}
  - check: out_channel % group == 0
    message: "{out_channel} filters do not make {group} equal groups"
  - check: pad_mode == "pad" or sum(pad) == 0
    message: pad is {pad}, but pad_mode is {pad_mode}
cases:
  - when: pad_mode == "same"
    let:
      out_h: ceil_div(H, stride[-2])
      out_w: ceil_div(W, stride[-1])
  - let:
      height: H + pad[0] + pad[1]
      width: W + pad[2] + pad[3]
      out_h: window_count(height, span(kernel_size[0], dilation[-2]), stride[-2])
      out_w: window_count(width, span(kernel_size[1], dilation[-1]), stride[-1])
    require:
      - check: height >= kernel_size[0] and width >= kernel_size[1]
        message: the kernel {kernel_size} does not fit in {height} by {width}
      # The kernel makes an empty image only where the padded one is a whole stride too short.
      - check: >-
          all(d >= span(k, step) or d + s == span(k, step)
              for d, k, step, s in zip((height, width), kernel_size, dilation[-2:], stride[-2:]))
        message: the dilation {dilation} is too wide for {height} by {width}
outputs:
  output:
    shape: (N, out_channel, out_h, out_w)
    dtype: int32 if T == int8 else T
    layout: data_format
ensure:
  - >-
    pad_mode == "same"
    or (out_h - 1) * stride[-2] + span(kernel_size[0], dilation[-2]) <= H + pad[0] + pad[1]
    and (out_w - 1) * stride[-1] + span(kernel_size[1], dilation[-1]) <= W + pad[2] + pad[3]
reference:
  mindspore: "*"
  kernel: kernels:any_layout
  wrong:
    - {when: C == 0, reason: The CPU kernel cannot be set up without channels.}
    - when: pad_mode == "same" and 0 in (H, W)
      error: could not create a primitive descriptor
      reason: For an empty image, the CPU kernel cannot be set up with some strides.
examples:
  - inputs: {x: [8, 3, 224, 224], w: [64, 3, 7, 7]}
    attrs: {out_channel: 64, kernel_size: 7, pad_mode: same, stride: 2}
    outputs: {output: [8, 64, 112, 112]}
  - inputs: {x: [1, 10, 12, 6], w: [4, 3, 3, 3]}
    attrs:
      {out_channel: 4, kernel_size: [3, 3], pad_mode: pad, pad: [1, 0, 2, 2], dilation: [1, 1, 2, 1],
       group: 2, data_format: NHWC}
    outputs: {output: [1, 7, 14, 4]}
  - inputs: {x: [1, 3, 2, 9], w: [4, 3, 3, 3]}
    attrs: {out_channel: 4, kernel_size: [3, 3]}
    error: does not fit
