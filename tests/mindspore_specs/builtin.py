"""MindSpore's built-in infer functions, behind builtin.cc."""

import ctypes
import functools
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import mindspore
from mindspore._c_expression import typing

from opgen import cache
from opgen.fingerprint import digest
from tests.mindspore_specs.answers import KILLED, dtype_named, from_builtin, gist
from tests.mindspore_specs.worker import Died, Worker

_PACKAGE = Path(mindspore.__file__).parent
_INCLUDES = (
    *("", "third_party", "third_party/robin_hood_hashing", "mindspore/core/include"),
    *("mindspore/ops", "mindspore/ops/include", "mindspore/ccsrc", "mindspore/ccsrc/include"),
)
_FLAGS = ("-std=c++17", "-O1", "-shared", "-fPIC", "-D_GLIBCXX_USE_CXX11_ABI=0")
# From opgen's name of each dtype that MindSpore has to its own dtype.
TYPES = {
    dtype_named(str(each)): each
    for each in vars(mindspore.dtype).values()
    if isinstance(each, typing.Number) and str(each)[-1] in "0123456789lN"
}
TYPE_IDS = {name: typing.type_to_type_id(each) for name, each in TYPES.items()}


def _compile(source):
    with tempfile.TemporaryDirectory() as folder:
        command = ["g++", *_FLAGS, "-DENABLE_FAST_HASH_TABLE=1", source, "-o", f"{folder}/out"]
        command += [f"-isystem{_PACKAGE / 'include' / include}" for include in _INCLUDES]
        command += [f"-L{_PACKAGE / 'lib'}", "-lmindspore_core", "-lmindspore_hardware_abstract"]
        subprocess.run([*command, f"-Wl,-rpath,{_PACKAGE / 'lib'}"], check=True)
        return Path(folder, "out").read_bytes()


@functools.cache
def _worker():
    source = Path(__file__).with_suffix(".cc")
    key = digest(source.read_bytes(), sys.prefix, mindspore.__version__)
    with cache.locked(key), tempfile.NamedTemporaryFile(suffix=".so") as file:
        file.write(cache.cached(key, functools.partial(_compile, source)))
        file.flush()
        function = ctypes.CDLL(file.name).Ask
    function.restype = ctypes.c_char_p
    return Worker(lambda request: function(request.encode()).decode(errors="replace"))


def restart():
    """A built-in may damage memory and live on, which must not reach the next op."""
    _worker().stop()


def infer(request):
    try:
        reply = _worker()(request)
    except Died as error:
        return f"{KILLED} ({'it never ends' if str(error) == 'SIGPROF' else error})"
    if reply.startswith("!"):
        return gist(reply[1:])
    return [from_builtin(*item) for item in json.loads(reply)[:-1]]


def nanoseconds(request, repeats):
    """For one of so many calls, after one that is not timed."""
    return float(_worker()(f"time {request.removeprefix('infer ')} {repeats}"))


@functools.cache
def has_cpu_kernel(op):
    return _worker()(f"kernel {op}") == "1"


@functools.cache
def read_places(op):
    """The arguments whose elements the built-in asks for."""
    return frozenset(json.loads(_worker()(f"reads {op}")))


def cast_groups(op):
    """For each argument of an OpDef, a number that it shares with those it is cast with; or -1."""
    return json.loads(_worker()(f"groups {op}"))


@functools.cache
def promoted(a, b):
    """What MindSpore casts two tensors to; None if it refuses them."""
    reply = _worker()(f"promote {TYPE_IDS[a]} {TYPE_IDS[b]}") if a != b else json.dumps(a)
    found = None if reply.startswith("!") else dtype_named(json.loads(reply))
    return found if found in TYPES else None
