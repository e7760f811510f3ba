import os

# These packages read them when they are imported. A benchmark should report to nobody.
os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["OPENVINO_TELEMETRY_OPTOUT"] = "1"
