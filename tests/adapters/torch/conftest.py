import itertools

import pytest

_numbers = itertools.count()


@pytest.fixture
def define():
    """Defines a torch op for a spec, with the rule as its fake unless `fake` is given."""
    import torch

    from opgen.adapters.torch import register_fake, schema

    library = torch.library.Library(f"adapters{next(_numbers)}", "DEF")

    def define(op, text=None, fake=None, kernel=None):
        name = f"op{next(_numbers)}"
        library.define(name + (text or schema(op)))
        if kernel:
            library.impl(name, kernel, "CPU")
        if fake:
            torch.library.register_fake(f"{library.ns}::{name}", fake, lib=library)
        else:
            register_fake(f"{library.ns}::{name}", op, lib=library)
        return getattr(getattr(torch.ops, library.ns), name).default

    yield define
    library._destroy()
