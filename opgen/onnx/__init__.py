"""Walks an ONNX model with the ops of the catalogue."""
