op: ResizeBicubic
extends: mindspore.ResizeBilinearV2
doc: Brings images to a given height and width, by bicubic interpolation.
inputs:
  image: {dtype: all}
---
op: ResizeNearestNeighborV2
extends: ResizeBicubic
doc: Brings images to a given height and width, by taking the nearest pixel.
---
op: ResizeNearestNeighborV2Grad
extends: ResizeBicubic
rename: {image: grads}
doc: The gradient of ResizeNearestNeighborV2. The size is that of the original images.
---
op: ResizeNearestNeighborGrad
extends: ResizeNearestNeighborV2Grad
rename: {output: y}
doc: The gradient of ResizeNearestNeighbor. The size is that of the original images.
reference:
  lenient:
    - {rule: "must be at least 1", reason: It checks neither the size nor the flags.}
    - {rule: "exclude each other", reason: It checks neither the size nor the flags.}
