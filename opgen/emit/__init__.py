"""Holds the documented name `opgen.emit.harness`."""
