op: Patchify
doc: Cuts images into square patches, and lays each patch out as one row.
attrs:
  patch: {type: int, min: 1, doc: The side of a patch.}
inputs:
  images: {shape: "(N, C, rows * patch, columns * patch)", dtype: float32}
outputs:
  patches: (N, rows * columns, C * patch**2)
ensure:
  - numel(patches) == numel(images)
examples:
  - {inputs: {images: [8, 3, 224, 224]}, attrs: {patch: 16}, outputs: {patches: [8, 196, 768]}}
  - {inputs: {images: [8, 3, 224, 225]}, attrs: {patch: 16}, error: divisible}
