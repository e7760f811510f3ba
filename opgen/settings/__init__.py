"""A project's settings: `opgen.toml`, or `[tool.opgen]` in `pyproject.toml`."""
