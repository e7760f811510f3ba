op: Patchify
doc: Cuts images into square patches, and flattens each.
attrs:
  size: {type: int, min: 1, default: 16, doc: The side of a patch.}
inputs:
  images: {shape: "(N, C, rows * size, columns * size)", dtype: float32}
outputs:
  patches: (N, rows * columns, C * size**2)
ensure:
  - numel(patches) == numel(images)
examples:
  - {inputs: {images: [2, 3, 224, 224]}, outputs: {patches: [2, 196, 768]}}
  - {inputs: {images: [2, 3, 30, 224]}, error: divisible}
