"""Run the language server for editors, on standard input and output."""

from __future__ import annotations

import argparse
import importlib.util

from opgen.errors import UsageError


def configure(parser: argparse.ArgumentParser) -> None:
    # Clients that are built on VS Code's library pass it.
    parser.add_argument("--stdio", action="store_true", help="accepted, and always the case")


def run(args: argparse.Namespace) -> int:
    if not importlib.util.find_spec("pygls"):
        raise UsageError("the language server needs pygls: pip install 'opgen[lsp]'")
    from opgen.lsp.server import serve

    return serve()
