op: ImageDecoder
since: 20
doc: Decodes the bytes of an image file into rows of pixels.
attrs:
  pixel_format: {type: str, choices: [RGB, BGR, Grayscale], default: RGB}
inputs:
  encoded_stream: {shape: "(_,)", dtype: uint8}
outputs:
  image: (unknown(), unknown(), 1 if pixel_format == "Grayscale" else 3)
examples:
  - {inputs: {encoded_stream: [1058]}, outputs: {image: [null, null, 3]}}
