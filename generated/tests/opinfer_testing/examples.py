# Copied here by opgen, as support for the generated tests. Do not edit.
"""Runs one of a spec's literal examples, for its generated test and for `opgen check`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from .dims import read_dim
from .runtime import ShapeError, Signature, Tensor, named_outputs


class Example(NamedTuple):
    """A tensor is a tuple of dims, a dict of its parts or a number. Several are a list or "..."."""

    line: int
    inputs: Mapping[str, Any] = {}
    attrs: Mapping[str, Any] = {}
    outputs: Mapping[str, Any] = {}
    exported: Mapping[str, Any] | None = None
    error: str | None = None

    def __str__(self) -> str:
        return f"line{self.line}"


class Problem(NamedTuple):
    message: str
    help: str | None = None
    # The output that it concerns, if it is not the whole example.
    output: str | None = None


def problems(
    op: str, infer: Callable[..., Any], export: Callable[..., Any] | None, example: Example
) -> Iterator[Problem]:
    signature: Signature = vars(infer)["signature"]
    exported = None
    try:
        inputs, attrs = _arguments(signature, example)
        outputs = infer(*inputs, **attrs)
        if export and (example.exported is not None or example.error is not None):
            exported = export(*inputs, **attrs).attrs
    except ShapeError as error:
        message = str(error).partition("\n")[0]
        if example.error is None:
            yield Problem(f"this example is refused: {message}")
        elif example.error not in str(error):
            wrong = f"this example is refused, but not with `{example.error}`"
            yield Problem(wrong, f"the error is: {message}")
        return
    if example.error is not None:
        found = ", ".join(map(repr, outputs))
        yield Problem(f"this example should be refused, but {op} gives {found}")
        return
    made = named_outputs(signature, outputs)
    for at, y in enumerate(signature.outputs):
        name, stated = y.name, example.outputs.get(y.name)
        if stated is None:
            if name in made and name in example.outputs:
                yield Problem(f"this call makes the output `{name}`", output=name)
        elif name not in made:
            help = None if y.conditional else f"add `output_count: {at + 1}` to the example"
            yield Problem(f"this call does not make the output `{name}`", help, name)
        elif y.variadic or y.is_list:
            yield from _compare_all(op, name, stated, made[name])
        else:
            yield from _compare(op, name, name, stated, made[name])
    if exported is not None and example.exported is not None:
        if not _same(sorted(example.exported.items()), sorted(exported.items())):
            states = f"this example states the export {example.exported}"
            yield Problem(f"{states}, but {op} gives {exported}")


def _arguments(signature: Signature, example: Example) -> tuple[list[Any], dict[str, Any]]:
    inputs: list[Any] = []
    for input in signature.inputs:
        stated = example.inputs.get(input.name)
        if input.variadic:
            inputs += map(_tensor, stated or ())
        elif isinstance(stated, list):
            inputs.append([None if x is None else _tensor(x) for x in stated])
        elif isinstance(stated, tuple | dict):
            inputs.append(_tensor(stated))
        else:
            inputs.append(... if stated == "..." else stated)
    keywords = {attr.name: attr.keyword for attr in signature.attrs}
    return inputs, {
        keywords.get(name, name): _tensor(value) if isinstance(value, dict) else value
        for name, value in example.attrs.items()
    }


def _parts(stated: Any) -> dict[str, Any]:
    return stated if isinstance(stated, dict) else {"shape": stated}


def _tensor(stated: Any, usual_dtype: str | None = None) -> Tensor:
    parts = _parts(stated)
    dtype = parts.get("dtype", usual_dtype)
    value = parts.get("value") if dtype == "string" else _read(parts.get("value"))
    return Tensor(_read(parts.get("shape")), dtype, value)


def _read(items: Any) -> Any:
    return items and tuple(read_dim(item) if isinstance(item, str) else item for item in items)


def _compare_all(op: str, name: str, stated: Any, found: Any) -> Iterator[Problem]:
    counts = [len(it) if type(it) is list else "an unknown number of" for it in (stated, found)]
    if counts[0] != counts[1]:
        states = f"this example states {counts[0]} tensors for `{name}`"
        yield Problem(f"{states}, but {op} gives {counts[1]}".removesuffix(" of"), output=name)
        return
    for at, pair in enumerate(zip(stated, found, strict=True) if type(found) is list else ()):
        yield from _compare(op, name, f"{name}[{at}]", *pair)


def _compare(op: str, name: str, label: str, stated: Any, found: Tensor) -> Iterator[Problem]:
    try:
        # Through a tensor, a formula takes its normal form and a float its dtype's precision.
        expected = _tensor(stated, found.dtype)
    except ShapeError as error:
        yield Problem(f"this example's `{label}` is not a tensor: {error}", output=name)
        return
    for part in ("shape", "dtype", "value"):
        want, have = getattr(expected, part), getattr(found, part)
        if part == "value" and want and have is None:
            have = None if any(item is not None for item in want) else want
        if (part == "shape" or part in _parts(stated)) and not _same(want, have):
            states = f"this example states the {part} {want} for `{label}`"
            gives = "an unknown one" if have is None else have
            yield Problem(f"{states}, but {op} gives {gives}", output=name)
            return


def _same(want: Any, have: Any) -> bool:
    if isinstance(want, tuple | list) and isinstance(have, tuple | list):
        return len(want) == len(have) and all(map(_same, want, have))
    if isinstance(want, str) and hasattr(have, "free_symbols"):
        return want.replace(" ", "") == str(have).replace(" ", "")
    if isinstance(want, dict):
        want = _tensor(want)
    return bool(want == have or (want != want and have != have))
