# Copied here by opgen, as support for the generated code. Do not edit.
"""Writes a name so that it cannot be taken for a number, a keyword or a formula."""

from keyword import iskeyword


def quoted(name: str) -> str:
    """A name as a part of a formula: as it is if it is one word, and otherwise in quotes."""
    is_word = name.isidentifier() and not iskeyword(name) and name not in ("inf", "nan")
    return name if is_word else repr(name)


def quoted_alone(name: str) -> str:
    """A name that is a whole dim. There, `batch size` and `input.1_dim0` are clear as they are."""
    words = name.replace(".", "_").split(" ")
    return name if all(quoted(word) == word for word in words) else repr(name)
