op: Contiguous
doc: Gives the same elements, laid out in row-major order.
inputs:
  input: {dtype: all}
outputs:
  output: input.shape
examples:
  - {inputs: {input: {shape: [2, null], dtype: bool}}, outputs: {output: {shape: [2, null], dtype: bool}}}
---
op: Identity
extends: Contiguous
rename: {input: input_x}
doc: Gives the same elements as a new tensor.
---
op: [Clone, Copy]
extends: Contiguous
doc: Copies a tensor into new memory.
reference: none
---
op: [AShardIdentity, GetData]
extends: Clone
doc: Passes a tensor on unchanged, as a mark for sharding or as a handle on its memory.
---
op: FormatCast
extends: Clone
doc: Stores a tensor in another of Ascend's memory formats. Its shape stays.
attrs:
  acl_format: int
---
op: [CopyToDevice, CopyToHost]
extends: Clone
rename: {input: x}
doc: Copies a tensor between the host and the device.
attrs:
  sync: {type: bool, default: false, doc: Waits until it is done.}
---
op: [UpdateToDevice, UpdateToRemote, Detach, Free]
extends: CopyToDevice
doc: Moves a tensor's memory between the device and remote storage, or lets go of it.
outputs:
  output: {alias: x, shape: null}
