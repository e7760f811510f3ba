"""Says what a file is, once it has failed to read as an ONNX model."""

from __future__ import annotations

import re

_EXPORT = "export the model to ONNX first"
_UNPACK = "unpack it first"
_TEXT_START = rb"(?:\xef\xbb\xbf)?\s*"

# How a file starts, and what that makes it. The first match counts.
_SIGNATURES = (
    (rb"\Z", "it is empty"),
    (
        _TEXT_START + rb"version https://git-lfs",
        "it is a Git LFS pointer; fetch the model with `git lfs pull`",
    ),
    (rb"\S*/annex/objects/", "it is a git-annex pointer; fetch the model with `git annex get`"),
    (
        _TEXT_START + rb"(?:<\?xml.*?)?<net[\s>]",
        "it is an OpenVINO IR file; pass the ONNX model that it was converted from",
    ),
    (
        _TEXT_START + rb"(?:<[?!].*?)?<(?i:!doctype html|html|head|body)\b",
        "it is an HTML page; download the file itself, not the page that shows it",
    ),
    (_TEXT_START + rb"<\?xml", "it is an XML file"),
    (rb"PK\x03\x04.*(?:data\.pkl|/\.data/)", f"it is a PyTorch file; {_EXPORT}"),
    (rb"PK\x03\x04", f"it is a zip archive; {_UNPACK}"),
    (rb"\x1f\x8b", f"it is compressed with gzip; {_UNPACK}"),
    (rb"BZh\d", f"it is compressed with bzip2; {_UNPACK}"),
    (rb"\xfd7zXZ", f"it is compressed with xz; {_UNPACK}"),
    (rb"\x28\xb5\x2f\xfd", f"it is compressed with zstd; {_UNPACK}"),
    (rb".{257}ustar", f"it is a tar archive; {_UNPACK}"),
    (rb".{4}\0{4}\{", f"it is a safetensors file, which holds weights and no graph; {_EXPORT}"),
    (rb".{4}ORTM", "it is in onnxruntime's .ort format; pass the ONNX model that it was made from"),
    (rb".{4}TFL3", f"it is a TensorFlow Lite model; {_EXPORT}"),
    (rb"\x80[\x02-\x05]", f"it is a Python pickle, such as a PyTorch checkpoint; {_EXPORT}"),
    (rb"\x89HDF", f"it is an HDF5 file, such as a Keras model; {_EXPORT}"),
    (rb"GGUF", f"it is a GGUF file; {_EXPORT}"),
    (rb"\x93NUMPY", "it is a NumPy array"),
    (rb"\xff\xfe|\xfe\xff|(?:[ -~]\0){8}", "it is UTF-16 or UTF-32 text; save it as UTF-8"),
)
_TEXT = _TEXT_START + rb"[^\x00-\x08\x0e-\x1f]+\Z"


def identify(data: bytes, name: str, expects_text: bool) -> str | None:
    """What the file is and what to do about it, or None if that is not evident."""
    head = data[:4096]
    if head and name.endswith((".onnx.data", ".onnx_data")):
        return "it holds a model's external weights; pass the .onnx file beside it"
    for signature, cause in _SIGNATURES:
        if re.match(signature, head, re.DOTALL):
            return cause
    if not expects_text and re.match(_TEXT, head):
        return (
            "it is text; a model in text is read from a file whose name ends in "
            ".onnxtxt, .textproto or .json"
        )
    return None
