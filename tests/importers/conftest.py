from tests.project import project  # noqa: F401
