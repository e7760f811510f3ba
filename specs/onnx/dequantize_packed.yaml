op: DequantizePacked
since: 29
doc: Decodes a block-quantized tensor. In each format, `block` elements take `bytes` bytes.
attrs:
  format:
    type: str
    choices:
      ["gguf:iq1_m", "gguf:iq1_s", "gguf:iq2_s", "gguf:iq2_xs", "gguf:iq2_xxs", "gguf:iq3_s",
       "gguf:iq3_xxs", "gguf:iq4_nl", "gguf:iq4_xs", "gguf:mxfp4", "gguf:nvfp4", "gguf:q1_0",
       "gguf:q2_0", "gguf:q2_k", "gguf:q3_k", "gguf:q4_0", "gguf:q4_1", "gguf:q4_k", "gguf:q5_0",
       "gguf:q5_1", "gguf:q5_k", "gguf:q6_k", "gguf:q8_0", "gguf:q8_1", "gguf:q8_k", "gguf:tq1_0",
       "gguf:tq2_0"]
  output_dtype: {type: dtype, choices: [ieee, bfloat16], default: float32}
  shape: {type: ints, min: 0}
inputs:
  x: {shape: "(prod(shape) // block * bytes,)", dtype: uint8}
cases:
  - {when: 'format == "gguf:iq1_m"', let: {block: 256, bytes: 56}}
  - {when: 'format == "gguf:iq1_s"', let: {block: 256, bytes: 50}}
  - {when: 'format == "gguf:iq2_s"', let: {block: 256, bytes: 82}}
  - {when: 'format == "gguf:iq2_xs"', let: {block: 256, bytes: 74}}
  - {when: 'format == "gguf:iq2_xxs"', let: {block: 256, bytes: 66}}
  - {when: 'format == "gguf:iq3_s"', let: {block: 256, bytes: 110}}
  - {when: 'format == "gguf:iq3_xxs"', let: {block: 256, bytes: 98}}
  - {when: 'format == "gguf:iq4_nl"', let: {block: 32, bytes: 18}}
  - {when: 'format == "gguf:iq4_xs"', let: {block: 256, bytes: 136}}
  - {when: 'format == "gguf:mxfp4"', let: {block: 32, bytes: 17}}
  - {when: 'format == "gguf:nvfp4"', let: {block: 64, bytes: 36}}
  - {when: 'format == "gguf:q1_0"', let: {block: 128, bytes: 18}}
  - {when: 'format == "gguf:q2_0"', let: {block: 64, bytes: 18}}
  - {when: 'format == "gguf:q2_k"', let: {block: 256, bytes: 84}}
  - {when: 'format == "gguf:q3_k"', let: {block: 256, bytes: 110}}
  - {when: 'format == "gguf:q4_0"', let: {block: 32, bytes: 18}}
  - {when: 'format == "gguf:q4_1"', let: {block: 32, bytes: 20}}
  - {when: 'format == "gguf:q4_k"', let: {block: 256, bytes: 144}}
  - {when: 'format == "gguf:q5_0"', let: {block: 32, bytes: 22}}
  - {when: 'format == "gguf:q5_1"', let: {block: 32, bytes: 24}}
  - {when: 'format == "gguf:q5_k"', let: {block: 256, bytes: 176}}
  - {when: 'format == "gguf:q6_k"', let: {block: 256, bytes: 210}}
  - {when: 'format == "gguf:q8_0"', let: {block: 32, bytes: 34}}
  - {when: 'format == "gguf:q8_1"', let: {block: 32, bytes: 36}}
  - {when: 'format == "gguf:q8_k"', let: {block: 256, bytes: 292}}
  - {when: 'format == "gguf:tq1_0"', let: {block: 256, bytes: 54}}
  - {when: 'format == "gguf:tq2_0"', let: {block: 256, bytes: 66}}
require:
  - len(shape) >= 1
  - check: shape[-1] % block == 0
    message: the last dim {shape[-1]} is not divisible into blocks of {block}
outputs:
  y: {shape: shape, dtype: output_dtype}
examples:
  - {inputs: {x: [36]}, attrs: {format: "gguf:q4_0", shape: [2, 32]}, outputs: {y: [2, 32]}}
  - {inputs: {x: [18]}, attrs: {format: "gguf:q4_0", shape: [2, 16]}, error: not divisible}
