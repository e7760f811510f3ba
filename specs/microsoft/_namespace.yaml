doc: The ops that onnxruntime adds to ONNX, and that its optimizers and quantizers write.
onnx_domain: com.microsoft
onnx_opset: 1
uses: [onnx]
reference: onnxruntime
explicit_errors: true

dtypes:
  # What models are computed in.
  real: [float16, float32, bfloat16]
  byte: [int8, uint8]

functions:
  is_block_size(n): n >= 16 and n & n - 1 == 0
  # A term that is added to attention's scores. The batch and the heads may share one.
  adds_to_scores(bias, batch, heads, queries, keys): >-
    not given(bias)
    or bias.rank == 4 and bias.shape[0] in (1, batch) and bias.shape[1] in (1, heads)
    and bias.shape[2] == queries and bias.shape[3] == keys
  # Lengths, ends and starts, the offsets of packed sequences, or a flag for each key or each score.
  masks(shape, batch, queries, keys): >-
    shape[0] in (batch, 2 * batch, 3 * batch + 2) if len(shape) == 1
    else shape[0] in (1, batch) and shape[1] in (1, keys) if len(shape) == 2
    else shape == (batch, queries, keys) if len(shape) == 3
    else len(shape) == 4 and shape[:2] == (batch, 1) and shape[2] == shape[3] and shape[3] >= keys
