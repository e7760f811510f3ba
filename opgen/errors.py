"""The ways that a command fails, other than a mistake in a spec or a shape."""


class UsageError(Exception):
    """The command line asks for something that does not exist or makes no sense."""


class OutputError(Exception):
    """Files could not be written, or must not be."""
