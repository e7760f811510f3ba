import os

# onnxruntime reads this when it is imported. A test should report to nobody.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
