"""Renders the targets' jinja2 templates, all under the same settings."""

from __future__ import annotations

import functools
from pathlib import Path
from typing import TYPE_CHECKING

from opgen.targets.package import DEFAULT_PACKAGE, renamed

if TYPE_CHECKING:
    import jinja2


@functools.cache
def _environment(folder: Path, package: str) -> jinja2.Environment:
    import jinja2

    def load(name: str) -> str:
        return renamed((folder / name).read_text(encoding="utf-8"), package)

    return jinja2.Environment(
        loader=jinja2.FunctionLoader(load),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )


@functools.cache
def _template(path: Path, package: str) -> jinja2.Template:
    template = _environment(path.parent, package).get_template(path.name)
    # Each rendering copies these, which is slow while they are a chain of mappings.
    template.globals = dict(template.globals)
    return template


def render_template(template: Path, package: str = DEFAULT_PACKAGE, /, **values: object) -> str:
    return _template(template, package).render(values)
