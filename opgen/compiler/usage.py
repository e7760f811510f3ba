"""Where a spec uses its names: which `let` names can wait, and which names look like slips."""

from __future__ import annotations

import difflib
from collections import Counter
from collections.abc import Iterator

from opgen.compiler import syntax
from opgen.compiler.bodies import checked_texts
from opgen.compiler.scope import Context, words
from opgen.diagnostics import Fix, Text
from opgen.spec.model import Spec


class Usage:
    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        bodies = (spec, *spec.cases)
        self.lets = [item for body in bodies for item in body.let.items()]
        self.patterns = [s.shape for body in bodies for s in body.inputs.values() if s.shape]
        # What every call evaluates, and what only some do.
        self.eager = [text for body in bodies for text in checked_texts(body)]
        self.eager += [t for a in spec.attrs.values() for t in (a.min, a.max, a.len) if t]
        stated = (text for attr in spec.attrs.values() for text in (attr.repeat, attr.default))
        self.eager += [text for text in stated if isinstance(text, Text)]
        typed = {name for body in bodies for name, o in body.outputs.items() if o.type}
        self.messages = [r.message for body in bodies for r in body.require if r.message]
        self.lazy = [*spec.ensure, *deviation_tests(spec)]
        for body in bodies:
            self.lazy += body.export.attrs.values() if body.export else []
            for name, o in body.outputs.items():
                self.eager += filter(None, (o.shape, o.shapes, o.dtype, o.dtypes, o.layout, o.when))
                # A range cannot read the `let` names that are evaluated inside the value.
                self.eager += filter(None, [o.value_range])
                (self.eager if name in typed else self.lazy).extend(
                    filter(None, (o.value, o.values))
                )

    def words(self) -> Counter[str]:
        texts = [*self.eager, *self.lazy, *self.messages]
        texts += [formula for _, formula in self.lets]
        return Counter(word for text in texts for word in words(text))

    def _names(self, context: Context, texts: list[Text]) -> set[str]:
        return {name for text in texts for name in syntax.free_names(context.parse(text))}

    def _in_messages(self) -> set[str]:
        holes = [hole.partition("}")[0] for text in self.messages for hole in text.split("{")[1:]]
        return {word for hole in holes for word in words(hole)}

    def unused_lets(self, context: Context) -> list[Text]:
        formulas = [formula for _, formula in self.lets]
        used = self._names(context, self.eager + self.lazy + formulas) | self._in_messages()
        return [name for name, _ in self.lets if name not in used]

    def lazy_lets(self, context: Context) -> set[str]:
        """The `let` names that only values, exports and promises need."""
        needed = self._names(context, self.eager) | self._in_messages()
        needed |= set(self.unused_lets(context))
        formulas: dict[str, list[Text]] = {}
        for name, formula in self.lets:
            formulas.setdefault(name, []).append(formula)
        more = needed
        while more := self._names(context, [f for n in more for f in formulas.get(n, ())]) - needed:
            needed |= more
        return {str(name) for name, _ in self.lets} - needed

    def warn(self, context: Context) -> None:
        for name in self.unused_lets(context):
            context.warn(name.span, f"`{name}` is never used")
        counts = self.words()
        stated = {*self.spec.attrs, *(name for name, _ in self.lets)}
        dims = [
            use for text in self.patterns for use in syntax.free_names(context.parse(text)).values()
        ]
        lone = {use.name: use for use in dims if counts[use.name] == 1 and use.name not in stated}
        if not lone:
            return
        # Of two lone names, the later one is taken for the slip.
        alike: dict[str, set[str]] = {}
        for known in stated | ({use.name for use in dims} - lone.keys()):
            for key in _slip_keys(known):
                alike.setdefault(key, set()).add(known)
        for slip, use in lone.items():
            groups = [alike.setdefault(key, set()) for key in _slip_keys(slip)]
            near = sorted(set[str]().union(*groups))
            if other := next((other for other in near if _one_slip_apart(slip, other)), None):
                help = f"did you mean `{other}`? If not, `_` matches any dim"
                message = f"`{slip}` is a new name that nothing uses"
                context.warn(use.span, message, Fix(help, slip, other, "_"))
            for group in groups:
                group.add(slip)


def deviation_tests(spec: Spec) -> Iterator[Text]:
    deviations = (*spec.reference.wrong, *spec.reference.lenient) if spec.reference else ()
    return (deviation.when for deviation in deviations if deviation.when)


def _slip_keys(name: str) -> set[str]:
    """Two names that are one slip apart have one of these in common."""
    shorter = (name[:i] + name[i + 1 :] for i, char in enumerate(name) if not char.isdigit())
    return {name, name.lower(), "".join(sorted(name)), *shorter}


def _one_slip_apart(a: str, b: str) -> bool:
    """Short names, and names that differ in a digit, are alike by design."""
    if a == b or a.lower() == b.lower():
        return a != b
    if min(len(a), len(b)) < 3 or max(len(a), len(b)) < 4:
        return False
    edits = [op for op in difflib.SequenceMatcher(None, a, b).get_opcodes() if op[0] != "equal"]
    changed = [(a[i:j], b[k:m]) for _, i, j, k, m in edits]
    if any(old.isdigit() or new.isdigit() for old, new in changed):
        return False
    swapped = sorted(a) == sorted(b) and sum(x != y for x, y in zip(a, b, strict=True)) == 2
    return swapped or (len(changed) == 1 and max(map(len, changed[0])) == 1)
