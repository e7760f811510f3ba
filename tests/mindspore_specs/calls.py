"""The calls on which an op is compared. All are drawn from its spec, once for a family."""

import itertools
import random

from opgen.runtime.unknown import UNKNOWN
from opgen.testing.agreement import backing
from opgen.testing.breaking import completed
from opgen.testing.call import Call, by_name
from opgen.testing.candidates import with_passed_values
from opgen.testing.choices import Choices
from opgen.testing.draft import Part, Slot, arguments, changed, elements_of, parts
from opgen.testing.drawing import Search, numeric_slots
from opgen.testing.exploring import explored
from opgen.testing.families import shared
from opgen.testing.runtime import GAP, flat
from opgen.testing.strategies import _valid, refused_near
from opgen.testing.tracing import tracer_of
from tests.mindspore_specs.answers import DTYPES
from tests.mindspore_specs.frontend import OpenList

_VALID = 8
_HIGHEST_RANK = 9
_FILLINGS = 24
_SOME_DTYPES = ("bool", "int32", "int64", "uint8", "float16", "float32", "float64", "complex64")
_MIXED_DTYPES = ("bool", "int8", "int64", "uint16", "float16", "float64", "complex64")
_SCALAR_AND_REST = (("float32", "float16"), ("int64", "int32"), ("float32", "int32"))


def named(call):
    """Each argument by its name, in the framework's order."""
    values = by_name(call.op.inputs, call.inputs) | call.named_attrs()
    for name, value in values.items():
        if value is ...:
            values[name] = OpenList(call.draft[Part(name, "dtype")])
    return {name: values[name] for name in call.op.signature.order if name in values}


def static_calls(op):
    """Those of the op's generated tests, more like them, and a sweep of dtypes and ranks."""
    return [call.to(op) for call in _static(op)]


def more_valid_calls(op):
    """Without end. None stands for a draw that failed."""
    rng = random.Random(1)
    choose = Choices(rng.randrange)
    while True:
        call = _valid(op, choose)
        if call and not op.inputs:
            call = _with_other_numbers(call, rng)
        yield call and _with_usual_dtypes(call)


@shared
def _static(op):
    choose = Choices(random.Random(0).randrange)
    calls = [_with_usual_dtypes(call) for call in explored(op)]
    drawn = (_valid(op, choose) for _ in range(_VALID))
    calls += [_with_usual_dtypes(call) for call in drawn if call]
    valid = [call for call in calls if call.refusal() is None]
    # A sweep starts from a call that has every tensor, with elements, and from one that has few.
    plain = [call for call in valid if not _is_odd(call)] or valid
    plain.sort(key=lambda call: (len(flat(call.inputs)), backing(call)))
    for start in plain[-1:] + plain[:1] * (len({len(flat(c.inputs)) for c in plain}) > 1):
        for draft in _other_dtypes(op, start.draft):
            calls.append(refused_near(start, Call.of(op, draft)))
    for start in plain[-1:]:
        for draft in _other_ranks(op, start.draft):
            calls.append(refused_near(start, Call.of(op, completed(Search(op, choose), draft))))
        mixed = (Call.of(op, draft) for draft in _mixed_dtypes(op, start.draft))
        calls += [call for call in mixed if call.refusal() is None]
    calls = [call for call in calls if "output_count" not in call.attrs]
    return list({repr(call): call for call in calls}.values())


def has_rare_dtype(call):
    dtypes = [x.dtype for x in flat(call.inputs)]
    dtypes += [call.attrs.get(attr.keyword) for attr in call.op.attrs if attr.kind == "dtype"]
    return not {*dtypes} <= {None, *DTYPES}


def _is_odd(call):
    return has_rare_dtype(call) or any(x.is_number or 0 in x.shape for x in flat(call.inputs))


def _with_usual_dtypes(call):
    """A spec that takes any dtype is also drawn with those that MindSpore lacks."""
    op, draft = call.op, call.draft
    unbounded = {x.name for x in op.inputs if x.dtypes is None}
    places = [part for part in parts(op, draft, "dtype") if part.name in unbounded]
    places += [Part(attr.name, "attr") for attr in op.attrs if attr.kind == "dtype"]
    odd = {part: draft[part] for part in places if draft.get(part) not in (None, *DTYPES)}
    usual = {part: "int32" if "int" in old else "float32" for part, old in odd.items()}
    if not usual:
        return call
    other = call.to(op, draft | usual)
    return other if other.refusal() == call.refusal() else call


def _other_dtypes(op, draft):
    """Each dtype for the tensors that share one, and for each dtype attribute; some for each."""
    tensors = {x.name for x in op.inputs if x.kind == "tensor"}
    places = [part for part in parts(op, draft, "dtype") if part.name in tensors]
    groups = [[p for p in places if draft[p] == old] for old in sorted({draft[p] for p in places})]
    groups += [[Part(attr.name, "attr")] for attr in op.attrs if attr.kind == "dtype"]
    groups += [places] * (places not in groups)
    changes = [dict.fromkeys(group, dtype) for group in groups for dtype in DTYPES]
    changes += [{part: dtype} for part in places if part.nth < 2 for dtype in _SOME_DTYPES]
    for change in changes:
        other = draft | change
        for part, dtype in change.items():
            value = Part(part.name, "value", part.nth)
            if value in draft and not _holds(dtype, draft[part], elements_of(draft, value)):
                other[value] = (1,) * len(draft[value])
        yield other


def _mixed_dtypes(op, draft):
    """Promotion may ask for a number's kind, or whether a tensor's rank is 0."""
    tensors = {x.name for x in op.inputs if x.kind == "tensor"} - {*op.drawn_values}
    places = [part for part in parts(op, draft, "dtype") if part.name in tensors]
    places = [part for part in places if draft[part] == draft[places[0]]]
    for attr in [attr for attr in op.attrs if attr.kind == "number"] if places else ():
        for number, dtype in itertools.product((True, 2, 1.5), _MIXED_DTYPES):
            yield draft | dict.fromkeys(places, dtype) | {Part(attr.name, "attr"): number}
    shapes = [Part(part.name, "shape", part.nth) for part in places]
    for at, (own, rest) in itertools.product((0, 1) if places[1:] else (), _SCALAR_AND_REST):
        ranked = {part: draft[part] or (2,) for part in shapes} | {shapes[at]: ()}
        yield draft | ranked | dict.fromkeys(places, rest) | {places[at]: own}


def _with_other_numbers(call, rng):
    """The drawer knows few numbers, and an op without tensors has nothing else to vary."""
    draft = dict(call.draft)
    for part in parts(call.op, draft, "attr"):
        if type(draft[part]) in (int, float):
            draft[part] *= rng.randrange(1, 100)
    other = Call.of(call.op, draft)
    return other if other.refusal() is None else call


def _holds(dtype, old, elements):
    if elements is UNKNOWN or ("float" in dtype and "float" in old):
        return True
    return dtype != "bool" and all(
        e == int(e) and -128 * ("u" not in dtype) <= e < 128 for e in elements
    )


def _other_ranks(op, draft):
    """For the tensors of the highest rank, which get ones in front or lose their first dims."""
    tensors = {x.name for x in op.inputs if x.kind == "tensor"}
    shapes = {p: draft[p] for p in parts(op, draft, "shape") if p.name in tensors}
    highest = max(map(len, shapes.values()), default=0)
    for rank in range(_HIGHEST_RANK + 1) if shapes else ():
        yield draft | {
            part: ((1,) * rank + dims)[highest:]
            for part, dims in shapes.items()
            if len(dims) == highest and not draft.get(Part(part.name, "number"))
        }


def hidden_calls(call, open_attrs, rng):
    """The call with some dims, ranks, lengths or values unknown, in ever other ways."""
    op = call.op
    whole = with_passed_values(op, call.draft)
    numbers = {x.name for x in op.inputs if x.kind != "tensor"}
    shapes = [p for p in parts(op, whole, "shape") if not whole.get(Part(p.name, "number"))]
    attrs = [slot for slot in numeric_slots(op, whole) if slot.part.name in open_attrs]
    while True:
        draft, share = dict(whole), rng.choice((0.15, 0.3, 0.6, 1))
        for part in shapes:
            value = Part(part.name, "value", part.nth)
            dims = tuple(UNKNOWN if rng.random() < share else dim for dim in draft[part])
            # Numbers are unknown one by one or all together, and a tensor's elements only so.
            if part.name in numbers and rng.random() < 0.85:
                for at in range(len(draft.get(value, ()))):
                    if rng.random() < share / 2 and at < len(elements_of(draft, value)):
                        draft = changed(draft, Slot(value, at), UNKNOWN)
                continue
            if rng.random() < 0.15 and part.name not in numbers:
                del draft[part]
            elif any(dim is UNKNOWN for dim in dims):
                draft[part] = dims
            elif rng.random() >= share:
                continue
            draft.pop(value, None)
        for slot in attrs:
            if rng.random() < share / 3:
                draft = changed(draft, slot, UNKNOWN)
        lists = [x for x in op.inputs if x.is_list and _is_uniform(op, whole, x.name)]
        yield _partial(op, draft, [x.name for x in lists if rng.random() < 0.05])


def _is_uniform(op, draft, name):
    return len({draft[part] for part in parts(op, draft, "dtype") if part.name == name}) == 1


def _partial(op, draft, open_lists):
    draft = {p: it for p, it in draft.items() if p.name not in open_lists or p.field != "shape"}
    inputs, attrs = arguments(op, draft)
    inputs = [[None if t is GAP else t for t in x] if type(x) is tuple else x for x in inputs]
    for at, x in enumerate(op.inputs):
        if x.name in open_lists:
            inputs[at] = ...
    return Call(op, inputs, attrs, draft)


def fillings(hidden):
    """Other valid calls of which `hidden` is all that is known."""
    op, rng = hidden.op, random.Random(0)
    shapes = (Part(part.name, "shape", part.nth) for part in parts(op, hidden.draft, "dtype"))
    # A rank of 0 is often a case of its own, and is seldom drawn.
    scalars = [hidden.draft | {part: ()} for part in shapes if part not in hidden.draft][:2]
    for attempt, draft in enumerate([hidden.draft] * _FILLINGS + scalars * 3):
        search = Search(op, Choices(rng.randrange), empty=attempt % 6 == 5)
        if search.adopt(draft) and search.fill_once():
            if tracer_of(op).run(search.draft).error is None:
                yield Call.of(op, search.draft)


def size(call):
    """The least call is the easiest to read."""
    tensors = flat(call.inputs)
    dims = [*itertools.chain(*(x.shape or () for x in tensors))]
    odd = sum(x.dtype not in ("float32", "int64") for x in tensors)
    return 0 in dims, len(dims) + len(call.attrs) + len(tensors) + odd, sum(filter(None, dims))
