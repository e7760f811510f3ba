onnx_domain: com.example
