doc: ONNX's ops for classical machine learning, which converters from scikit-learn and others write.
onnx_domain: ai.onnx.ml
short_names: []
onnx_opset: 5
uses: [onnx]
reference: {onnxruntime: "*", kernel: kernels:run}
explicit_errors: true

dtypes:
  feature: [float32, float64, int32, int64]

functions:
  # The length of a list that may be left out.
  count(items): len(items) if given(items) else 0
  # A vector is one sample.
  samples(x): 1 if x.rank == 1 else x.shape[0]
