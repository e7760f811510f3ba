"""Random models with named dims, in ONNX's text syntax. Ranks are kept right; sizes may clash."""

import itertools
import random
from typing import NamedTuple

from tests.onnx.graphs import parse

INPUTS = {"x": ("N", 4), "y": ("M", "N"), "z": (2, "M", 3)}
END = 2**63 - 1


class Value(NamedTuple):
    """A float tensor."""

    name: str
    rank: int


def random_model(seed):
    """Its inputs are `INPUTS`, a bool `flag` and an int64 `count`."""
    graph = Graph(random.Random(seed), itertools.count(), [], 0)
    graph.values += [Value(name, len(dims)) for name, dims in INPUTS.items()]
    graph.grow(graph.random.randint(2, 6))
    made = graph.values[len(INPUTS) :]
    # Some tensors stay inside, where a runtime may fold them away or share their memory.
    outputs = [f"int64[?] {graph.node(f'Shape ({x.name})')}" for x in made]
    outputs += [f"float[{','.join('?' * x.rank)}] {x.name}" for x in made[-2:]]
    inputs = [f"float[{','.join(map(str, dims))}] {name}" for name, dims in INPUTS.items()]
    head = f"g ({', '.join(inputs)}, bool flag, int64 count) => ({', '.join(outputs)})"
    return parse(f"{head} {graph}", opset=18)


class Graph:
    def __init__(self, random, numbers, values, depth):
        self.random, self.numbers, self.depth = random, numbers, depth
        self.values, self.lines, self.indices = list(values), [], []

    def __str__(self):
        return "{\n" + "\n".join(self.lines) + "\n}"

    def name(self):
        return f"t{next(self.numbers)}"

    def node(self, call):
        self.lines.append(f"{(name := self.name())} = {call}")
        return name

    def ints(self, *items):
        return self.node(f"Constant <value_ints = {list(items)}> ()")

    def int(self, low, high):
        return self.node(f"Constant <value_int = {self.random.randint(low, high)}> ()")

    def vector(self, scalar):
        return self.node(f"Unsqueeze ({scalar}, {self.ints(0)})")

    def pick(self):
        return self.random.choice(self.values + self.values[-2:] * 2)

    def axis(self, x):
        return self.random.randrange(-x.rank, x.rank)

    def dim(self, x, axis):
        return self.node(f"Gather ({self.node(f'Shape ({x.name})')}, {self.int(axis, axis)})")

    def size(self):
        """An int64 scalar: a number, a dim, a loop's index, or arithmetic on these."""
        draw = self.random.random()
        if draw < 0.2:
            return self.int(0, 3)
        if draw < 0.3 and self.indices:
            return self.random.choice(self.indices)
        if draw < 0.7:
            return self.dim(x := self.pick(), self.axis(x))
        op = self.random.choice(["Add", "Sub", "Mul", "Div", "Mod", "Min", "Max"])
        right = self.int(1, 3) if op in ("Mul", "Div", "Mod") else self.size()
        return self.node(f"{op} ({self.size()}, {right})")

    def small(self, most):
        return self.node(f"Min ({self.size()}, {self.int(most, most)})")

    def test(self):
        if self.random.random() < 0.25:
            return self.node("Identity (flag)")
        op = self.random.choice(["Less", "Greater", "Equal"])
        return self.node(f"{op} ({self.size()}, {self.size()})")

    def grow(self, steps):
        plain = [self.slice, self.slice, self.pad, self.reshape, self.reshape, self.concat]
        plain += [self.transpose, self.add, self.range, self.tile, self.reduce, self.nonzero]
        plain += [self.sequence, self.masked]
        control = [self.branch, self.loop, self.scan] * (2, 3, 0)[self.depth]
        control += [self.counted, self.filled, self.reranked] * (2, 1, 0)[self.depth]
        for _ in range(steps):
            self.values.append(self.random.choice(plain + control)(self.pick()))

    def like(self, x, call):
        return Value(self.node(call), x.rank)

    def slice(self, x):
        start, end = (
            self.vector(self.size())
            if self.random.random() < 0.4
            else self.ints(self.random.choice(choices))
            for choices in ([0, 0, 1, -1, -2], [END, END, -1, 2, 3])
        )
        step = self.random.choice([1, 1, 1, 2, -1])
        if step < 0:
            start, end = self.ints(-1), self.random.choice([start, self.ints(-END)])
        axes, steps = self.ints(self.axis(x)), self.ints(step)
        return self.like(x, f"Slice ({x.name}, {start}, {end}, {axes}, {steps})")

    def pad(self, x):
        after = self.vector(self.node(f"Abs ({self.small(3)})"))
        pads = self.node(f"Concat <axis=0> ({self.ints(self.random.randint(0, 2))}, {after})")
        return self.like(x, f"Pad ({x.name}, {pads}, , {self.ints(self.axis(x))})")

    def reshape(self, x):
        # A forbidden target can be told only in the main graph, whose tensors are all read.
        zero = self.random.randint(0, 1) and int(not self.depth)
        # A string is the dim at that axis.
        every = [str(axis) for axis in reversed(range(x.rank))]
        choices = [[-1], ["0", -1], [-1, "-1"], [1, -1], every, every]
        if not zero:
            choices += [[0, -1], [-1, 2]]
        parts = [
            self.ints(part) if type(part) is int else self.vector(self.dim(x, int(part)))
            for part in self.random.choice(choices)
        ]
        target = self.node(f"Concat <axis=0> ({', '.join(parts)})")
        return Value(self.node(f"Reshape <allowzero={zero}> ({x.name}, {target})"), len(parts))

    def concat(self, x):
        return self.like(x, f"Concat <axis={self.axis(x)}> ({x.name}, {x.name})")

    def transpose(self, x):
        return self.like(x, f"Transpose ({x.name})")

    def add(self, x):
        other = self.pick() if self.random.random() < 0.3 else self.reduce(x)
        return Value(self.node(f"Add ({x.name}, {other.name})"), max(x.rank, other.rank))

    def range(self, x):
        steps = self.node(f"Range ({self.int(0, 1)}, {self.size()}, {self.int(1, 2)})")
        return Value(self.node(f"Cast <to=1> ({steps})"), 1)

    def tile(self, x):
        if x.rank > 2:
            return Value(self.node(f"Flatten <axis={self.random.randint(0, 3)}> ({x.name})"), 2)
        times = self.vector(self.node(f"Abs ({self.small(3)})"))
        target = self.node(f"Concat <axis=0> ({times}, {self.ints(*[1] * x.rank)})")
        return Value(self.node(f"Expand ({x.name}, {target})"), x.rank + 1)

    def reduce(self, x):
        return self.like(x, f"ReduceSum ({x.name}, {self.ints(self.random.randrange(x.rank))})")

    def nonzero(self, x):
        return Value(self.node(f"Cast <to=1> ({self.node(f'NonZero ({x.name})')})"), 2)

    def masked(self, x):
        """The elements that a mask picks, beside those of the same mask or of its opposite."""
        flat, parts = self.node(f"Reshape ({x.name}, {self.ints(-1)})"), []
        for _ in range(2):
            mask = self.node(f"Cast <to=9> ({flat})")
            mask = self.node(f"{self.random.choice(['Not', 'Identity'])} ({mask})")
            parts.append(self.node(f"Compress ({flat}, {mask})"))
        return Value(self.node(f"Concat <axis=0> ({', '.join(parts)})"), 1)

    def position(self):
        return self.int(-1, 0) if self.random.random() < 0.7 else self.small(2)

    def sequence(self, x):
        axis, draw = self.axis(x), self.random.random()
        if draw < 0.3:
            items = self.node(f"SequenceConstruct ({x.name}, {self.slice(x).name})")
        else:
            size = f", {self.node(f'Max ({self.size()}, {self.int(1, 3)})')}" * (draw < 0.8)
            items = self.node(f"SplitToSequence <axis={axis}> ({x.name}{size})")
        return self.unpacked(items, x, axis)

    def unpacked(self, items, x, axis):
        for _ in range(self.random.randint(0, 2)):
            place = f", {self.position()}" * self.random.randint(0, 1)
            calls = [
                f"SequenceInsert ({items}, {x.name}{place})",
                f"SequenceErase ({items}{place})",
            ]
            items = self.node(self.random.choice(calls))
        self.indices.append(self.node(f"SequenceLength ({items})"))
        if self.random.random() < 0.5:
            return self.like(x, f"SequenceAt ({items}, {self.position()})")
        # onnxruntime does not compare the dims of an empty tensor, so each is given elements.
        body = f"b (float[] {(a := self.name())}) => (float[] {(b := self.name())})"
        body += f" {{ {b} = {self.nonempty(a, x.rank)} }}"
        items = self.node(f"SequenceMap ({items}) <body = {body}>")
        return self.like(x, f"ConcatFromSequence <axis={axis}> ({items})")

    def filled(self, x):
        """A loop that adds to a sequence."""
        index, going, held = self.name(), self.name(), self.name()
        body = self.inner(x, x)
        body.indices.append(index)
        body.grow(self.random.randint(0, 1))
        place = f", {body.int(-1, 0)}" * (self.random.random() < 0.2)
        longer = body.node(f"SequenceInsert ({held}, {body.result(x.rank)}{place})")
        more = body.node(f"Identity ({going})")
        start = self.node(self.random.choice([f"SequenceConstruct ({x.name})", "SequenceEmpty ()"]))
        most = self.random.choice([self.small(3), self.size(), "count"])
        items = self.node(
            f"Loop ({most}, , {start}) <body = b (int64 {index}, bool {going}, seq(float[]) {held})"
            f" => (bool {more}, seq(float[]) {longer}) {body}>"
        )
        return self.unpacked(items, x, self.axis(x))

    def counted(self, x):
        """A loop that a counter ends, and that adds a slice to what it carries."""
        index, going, counter = self.name(), self.name(), self.name()
        carried = Value(self.name(), x.rank)
        start, end, body = self.size(), self.size(), self.inner(carried)
        body.indices += [index, counter]
        step = self.random.choice([1, 1, 2, -1])
        after = body.node(f"Add ({counter}, {body.int(step, step)})")
        op = self.random.choice(["Less", "LessOrEqual"] if step > 0 else ["Greater", "Less"])
        more = body.node(f"{op} ({self.random.choice([after, after, index])}, {end})")
        if self.random.random() < 0.3:
            more = body.node(f"And ({more}, {body.test()})")
        first, last = self.random.choice([(-1, END), (0, 1), (-2, END)])
        axis = self.axis(x)
        bounds = f"{body.ints(first)}, {body.ints(last)}, {body.ints(axis)}"
        piece = body.node(f"Slice ({carried.name}, {bounds})")
        body.values.append(body.like(x, f"Concat <axis={axis}> ({carried.name}, {piece})"))
        if self.random.random() < 0.3:
            body.values.append(body.slice(body.values[-1]))
        state = body.result(x.rank)
        enters = self.random.choice([f"{op} ({start}, {end})", "Constant <value = bool {1}> ()"])
        most = self.random.choice([self.int(9, 9), self.small(9)])
        self.lines.append(
            f"{(total := self.name())}, {(grown := self.name())} = "
            f"Loop ({most}, {self.node(enters)}, {start}, {x.name}) <body = b "
            f"(int64 {index}, bool {going}, int64 {counter}, float[] {carried.name}) => "
            f"(bool {more}, int64 {after}, float[] {state}) {body}>"
        )
        self.indices.append(total)
        return Value(grown, x.rank)

    def reranked(self, x):
        """An If whose branches differ in rank, and a node that takes both."""
        a, b, front = self.name(), self.name(), self.ints(0)
        either = self.node(
            f"If ({self.test()}) <then_branch = b () => (float[] {a}) {{ {a} = Neg ({x.name}) }}, "
            f"else_branch = b () => (float[] {b}) {{ {b} = Unsqueeze ({x.name}, {front}) }}>"
        )
        return Value(self.node(f"Flatten <axis={self.random.choice([1, -1])}> ({either})"), 2)

    def inner(self, *values):
        graph = Graph(self.random, self.numbers, [*self.values, *values], self.depth + 1)
        graph.indices = list(self.indices)
        return graph

    def result(self, rank):
        """The name of a new tensor of this rank, made from one of the last."""
        x = next((x for x in reversed(self.values[-3:]) if x.rank == rank), None)
        if x:
            return self.node(f"Neg ({x.name})")
        target = self.ints(-1, *[1] * (rank - 1))
        return self.node(f"Reshape ({self.values[-1].name}, {target})")

    def branch(self, x):
        sides = []
        for side in ("then", "else"):
            graph = self.inner(x)
            graph.grow(self.random.randint(0, 2))
            sides.append(f"{side}_branch = b () => (float[] {graph.result(x.rank)}) {graph}")
        return self.like(x, f"If ({self.test()}) <{', '.join(sides)}>")

    def loop(self, x):
        index, going, carried = self.name(), self.name(), Value(self.name(), x.rank)
        body = self.inner(carried, carried)
        body.indices.append(index)
        body.grow(self.random.randint(0, 2))
        more = body.node(f"Identity ({going})")
        if self.random.random() < 0.4:
            more = body.node(f"Less ({index}, {body.size()})")
        state = body.result(x.rank)
        if self.random.random() < 0.5:
            most = self.random.choice([self.int(0, 3), self.small(3), "count"])
            first = self.test() if self.random.random() < 0.4 else ""
            # After no turn, onnxruntime makes up the dims of a stack that are not declared.
            item = Value(body.node(f"Cast <to=1> ({body.vector(index)})"), 1)
            declared = "float[1]"
        else:
            most = self.node(f"Max ({self.small(3)}, {self.int(1, 2)})")
            most = self.random.choice([most, self.int(1, 3)])
            first = self.node("Constant <value = bool {1}> ()")
            # Items must have one shape, but onnxruntime compares only their sizes.
            rank = 1
            if self.random.random() < 0.7:
                body.values.append(self.pick())
                rank = body.values[-1].rank
            item, declared = Value(body.result(rank), rank), "float[]"
        last, stack = Value(self.name(), x.rank), Value(self.name(), item.rank + 1)
        self.lines.append(
            f"{last.name}, {stack.name} = Loop ({most}, {first}, {x.name}) <body = b "
            f"(int64 {index}, bool {going}, float[] {carried.name}) => "
            f"(bool {more}, float[] {state}, {declared} {item.name}) {body}>"
        )
        return self.either(last, stack)

    def scan(self, x):
        if x.rank < 2:
            x = Value(self.node(f"Unsqueeze ({x.name}, {self.ints(1)})"), 2)
        # onnxruntime may crash on a Scan that takes no turn, or that transposes an empty stack.
        axis = self.random.choice([0, self.axis(x)])
        x = self.like(x, self.nonempty(x.name, x.rank if axis else 1))
        start = self.pick()
        carried, row = Value(self.name(), start.rank), Value(self.name(), x.rank - 1)
        body = self.inner(carried, row)
        body.grow(self.random.randint(0, 2))
        rank = min(body.values[-1].rank, 3)
        item, state = body.result(rank), body.node(f"Neg ({carried.name})")
        last, stack = Value(self.name(), start.rank), Value(self.name(), rank + 1)
        if out_axis := self.random.choice([0, self.axis(stack)]):
            item = body.node(body.nonempty(item, rank))
        self.lines.append(
            f"{last.name}, {stack.name} = Scan ({start.name}, {x.name}) <num_scan_inputs = 1, "
            f"scan_input_axes = [{axis}], scan_output_axes = [{out_axis}], "
            f"body = b (float[] {carried.name}, float[] {row.name}) => "
            f"(float[] {state}, float[] {item}) {body}>"
        )
        return self.either(last, stack)

    def nonempty(self, name, axes):
        return f"Pad ({name}, {self.ints(*[0] * axes, *[1] * axes)}, , {self.ints(*range(axes))})"

    def either(self, *values):
        first, second = self.random.sample(values, 2)
        self.values.append(first)
        return second
