import bz2
import gzip
import io
import lzma
import pickle
import tarfile
import zipfile

import onnx
import pytest

import opgen
from opgen import ShapeError
from tests.onnx.graphs import parse

pytestmark = pytest.mark.filterwarnings("ignore:The onnxtxt format is experimental")

MODEL = parse("g (float[N,3] x) => (float[?,?] y) { y = Transpose (x) }")
DATA = MODEL.SerializeToString()
TEXT = onnx.printer.to_text(MODEL)


def zipped(name):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(name, DATA)
    return buffer.getvalue()


@pytest.mark.parametrize("suffix", ["onnxtxt", "textproto", "json"])
def test_a_text_model_may_be_saved_by_a_windows_editor(tmp_path, suffix):
    onnx.save(MODEL, path := tmp_path / f"m.{suffix}")
    path.write_text(path.read_text(), "utf-8-sig", newline="\r\n")
    assert str(opgen.infer_model(path)["y"].shape) == "(3, N)"


FILES = [
    ("m.onnx", b"", "it is empty"),
    ("m.onnx", b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "git lfs pull"),
    ("m.json", b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "git lfs pull"),
    ("m.xml", b'<?xml version="1.0"?>\n<net name="m" version="11">', "OpenVINO"),
    ("m.onnx", b"\n<!DOCTYPE html>\n<html>", "HTML page"),
    ("m.onnx.gz", gzip.compress(DATA), "gzip"),
    ("m.onnx.bz2", bz2.compress(DATA), "bzip2"),
    ("m.onnx.xz", lzma.compress(DATA), "xz; unpack"),
    ("m.tar", tarfile.TarInfo("m.onnx").tobuf(), "tar archive"),
    ("m.zip", zipped("m.onnx"), "zip archive"),
    ("m.pt", zipped("m/data.pkl"), "PyTorch"),
    ("m.pth", pickle.dumps({"w": [1.0]}, 2), "pickle"),
    ("m.safetensors", (2).to_bytes(8, "little") + b"{}", "holds weights and no graph"),
    ("m.ort", b"\x14\0\0\0ORTM\0\0", "onnxruntime's .ort format"),
    ("m.onnx.data", b"\0\0\x80?", "external weights"),
    ("m.onnx", TEXT.encode("utf-8-sig"), "it is text.*onnxtxt"),
    ("m.onnxtxt", TEXT.encode("utf-16"), "UTF-16"),
    ("m.onnxtxt", f"\n# café\n{TEXT}".encode("latin-1"), "m.onnxtxt:2: this is not UTF-8"),
    ("m.onnxtxt", TEXT.replace("=>", "->").encode(), r"line: \d"),
]


@pytest.mark.parametrize(("name", "data", "cause"), FILES, ids=[row[2] for row in FILES])
def test_another_kind_of_file_is_named(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(ShapeError, match=cause):
        opgen.infer_model(tmp_path / name)


def test_a_model_that_starts_like_another_format_is_read():
    model = onnx.ModelProto(producer_name="ORTModule")
    model.MergeFrom(MODEL)
    assert model.SerializeToString()[4:8] == b"ORTM"
    assert str(opgen.infer_model(model.SerializeToString())["y"].shape) == "(3, N)"
