doc: >-
  What onnxruntime's optimizer writes at its highest level for images whose channels are stored in
  blocks. Shapes stay channels-first, with the channels padded to whole blocks of 8 or 16.
onnx_domain: com.microsoft.nchwc
short_names: []
onnx_opset: 1
uses: [microsoft]
reference: {onnxruntime: "*", kernel: kernels:run}
explicit_errors: true
