op: Resample
doc: Resizes images to a target, to a stated size, or by a factor.
attrs:
  fw: {type: str, choices: [caffe, tf], default: caffe, doc: The framework that the op came from.}
  layout: {type: layout, default: NCHW}
  factor: {type: float, min: 0, optional: true}
  height: {type: int, min: 0, optional: true}
  width: {type: int, min: 0, optional: true}
  antialias: {type: int, optional: true}
  resample_type: {type: str, optional: true}
inputs:
  data:
    shape: (N, C, H, W)
    layout: layout
  target:
    optional: true
    doc: For tf, it holds the height and width. Otherwise it is an image of that size.
cases:
  - when: fw == "tf"
    require:
      - check: given(target)
        message: a Resample from tf needs the input target
    inputs:
      target: {shape: "(2,)", values: {min: 0}}
    let:
      out_h: int(target.value[0])
      out_w: int(target.value[1])
    export:
      drop: [target]
  - when: given(target)
    inputs:
      target: {shape: "(_, _, out_h, out_w)", layout: layout}
  - when: given(height) and given(width)
    let:
      out_h: height
      out_w: width
  - require:
      - check: given(factor)
        message: the size needs a target, both height and width, or a factor
    let:
      out_h: int(factor * H)
      out_w: int(factor * W)
let:
  uniform: H > 0 and W > 0 and out_h * W == out_w * H
outputs:
  y:
    shape: (N, C, out_h, out_w)
    layout: layout
export:
  attrs:
    antialias: antialias if given(antialias) else None
    height: height if given(height) else None
    width: width if given(width) else None
    type: resample_type if given(resample_type) else None
    factor: factor if given(factor) else out_h / H if uniform else None
reference: kernels:resample
examples:
  - inputs: {data: [1, 3, 227, 227]}
    attrs: {height: 384, width: 512, factor: 1.0}
    outputs: {y: [1, 3, 384, 512]}
    exported: {height: 384, width: 512, factor: 1.0}
  - {inputs: {data: [1, 3, 224, 227]}, attrs: {factor: 3.0}, outputs: {y: [1, 3, 672, 681]}}
  - {inputs: {data: [1, 3, 224, 227]}, attrs: {factor: 1.5}, outputs: {y: [1, 3, 336, 340]}}
  - inputs:
      data: [1, 224, 227, 3]
      target: {shape: [2], dtype: int64, value: [125, 100]}
    attrs: {layout: NHWC, fw: tf, factor: 1.0}
    outputs: {y: [1, 125, 100, 3]}
  - inputs: {data: [1, 3, 4, 6], target: [1, 1, 8, 12]}
    attrs: {resample_type: nearest}
    outputs: {y: [1, 3, 8, 12]}
    exported: {type: nearest, factor: 2.0}
  - inputs: {data: [1, 3, 4, 6], target: [1, 1, 8, 6]}
    outputs: {y: [1, 3, 8, 6]}
    exported: {}
  - {inputs: {data: [1, 3, 4, 6]}, attrs: {height: 8}, error: factor}
