"""An op's rule as a subclass of `openvino.Op`."""

try:
    from .op import op_class
except ModuleNotFoundError as error:
    if error.name in ("openvino", "numpy"):
        error.msg = "this adapter needs OpenVINO: pip install openvino"
    raise

__all__ = ["op_class"]
