# Copied here by opgen, as support for the generated code. Do not edit.
"""Takes a tensor from another copy of this runtime: each generated package has its own."""

import io
from typing import Any


def translated(source: Any) -> Any:
    """The same tensor in this copy's classes, with its conditions, bounds and ranges."""
    import pickle  # slow to import, and seldom needed

    theirs = type(source).__module__.rpartition(".")[0]

    class Reader(pickle.Unpickler):
        def find_class(self, module: str, name: str) -> Any:
            if module.startswith(f"{theirs}."):
                module = f"{__package__}{module.removeprefix(theirs)}"
            return super().find_class(module, name)

    return Reader(io.BytesIO(pickle.dumps(source))).load()
