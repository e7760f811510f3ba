"""What a spec may say. Each key is one field: its validation, schema and help come from here.

Formulas are still text; `opgen.compiler` gives them their meaning.
"""

from typing import Annotated

from pydantic import Field

from opgen.diagnostics import Span, Text
from opgen.spec.containers import ListOf, TupleOf, mapping
from opgen.spec.examples import Example as Example
from opgen.spec.examples import read_example
from opgen.spec.implements import Implements
from opgen.spec.literals import ExampleTensor as ExampleTensor
from opgen.spec.nodes import Entries
from opgen.spec.parameters import Attr, Doc, Input, Output
from opgen.spec.promotion import Promotion
from opgen.spec.reference import Reference
from opgen.spec.validation import Dispensable, Written, key
from opgen.spec.validation import Model as Model
from opgen.spec.words import (
    CppNamespace,
    Flag,
    Formula,
    Message,
    Name,
    OpName,
    Opset,
    Parent,
    String,
    Untyped,
    Word,
)


class Requirement(Model):
    what, bare = "a requirement", "check"
    check: Formula = key(..., "A formula that must be true.")
    message: Dispensable[Message | None] = key(
        None, "The error if it is not. It may hold {formula}; write {{ and }} for a brace."
    )


class Export(Model):
    what = "`export`"
    attrs: Annotated[dict[Text, Formula], mapping("attributes to formulas")] = key(
        {}, "The exported attributes, each a formula. None omits one."
    )
    drop: Dispensable[TupleOf[Name]] = key((), "The inputs that were folded into the attributes.")


class Body(Model):
    """What a spec and each of its cases may both state."""

    inputs: Annotated[dict[Text, Input], mapping("inputs to their shapes")] = key(
        {}, "The inputs, in order. A bare string is the shape, such as (N, C, *spatial)."
    )
    let: Annotated[dict[Text, Formula], mapping("names to formulas")] = key(
        {}, "Named formulas. They run in the order of their dependencies."
    )
    require: ListOf[Requirement] = key(
        (), "What callers must satisfy: formulas, or a `check` with a `message`."
    )
    outputs: Annotated[dict[Text, Output], mapping("outputs to their shapes")] = key(
        {}, "The outputs, in order. A bare string is the shape."
    )
    export: Export | None = key(None, "What a back end sees of the op once shapes are known.")


class Case(Body):
    what = "a case"
    span: Span
    when: Formula | None = key(None, "A formula that selects this case. The last may leave it out.")
    doc: Doc = key("", "What the case is for.")


class Header(Model):
    """The keys that say which version a document inherits from."""

    what = "a spec"
    op: TupleOf[OpName] = key((), "The op's name, or a list of names that share the rule.")
    since: Opset = key(1, "The first opset that this version holds for; 1 if left out.")
    extends: Parent | None = key(
        None, "The op to inherit from: Conv if it is earlier in this file, or else onnx.Conv."
    )
    rename: Annotated[dict[Text, Name], mapping("inherited names to new ones")] = key(
        {}, "New names for inherited inputs, outputs and attributes, in every formula too: X: x."
    )


class Document:
    """A version's YAML, with all that it inherits. Its span is that of the version's own text."""

    def __init__(self, body: Entries) -> None:
        self.body, self.span = body, body.span

    def __eq__(self, other: object) -> bool:
        # How a spec is written is no part of what it means.
        return isinstance(other, Document)


class Spec(Body, Header):
    """One version of an op, or of a family of ops, with all that it inherits filled in."""

    # What it inherits from other namespaces: the opset at which each is read, and the files.
    borrowed: dict[str, int] = Field(default={})
    foreign_files: tuple[str, ...] = ()
    document: Document | None = None
    doc: Doc = key("", "What the op does.")
    attrs: Annotated[dict[Text, Attr], mapping("attributes to their types")] = key(
        {}, "The attributes. A bare string is the type."
    )
    # An item is a dtype or a group, perhaps followed by `since <opset>`.
    dtypes: Annotated[dict[Text, TupleOf[Word]], mapping("type variables to dtypes")] = key(
        {}, "Type variables and the dtypes or groups that each admits: T: [float, int32]."
    )
    signature: TupleOf[Name] = key(
        (), "The inputs and attributes in the framework's order; by default inputs come first."
    )
    cases: ListOf[Case] = key((), "Alternatives. The first whose `when` holds applies.")
    ensure: Dispensable[ListOf[Formula]] = key(
        (), "What the rule promises. Tests check it; infer functions do not run it."
    )
    reference: Dispensable[Reference | None] = key(
        None, "A real kernel to test against, as module:function."
    )
    implements: Dispensable[Implements | None] = key(
        None, "The op of MindSpore's whose infer function this rule can take the place of."
    )
    # The choices for an attribute, or for `<input>.shape`, `.rank`, `.dtype` or `.value`.
    sample: Dispensable[
        Annotated[dict[Text, TupleOf[Untyped]], mapping("names to lists of choices", names=False)]
    ] = key({}, "Hints for drawing valid inputs in tests. They never change what is valid.")
    # Last, since examples are read by the types that the fields above declare.
    examples: ListOf[Annotated[Example, Written(read_example)]] = key(
        (), "Literal calls with their results. Each is checked, and becomes a test."
    )


class Namespace(Model):
    """What `_namespace.yaml` shares among the ops of a folder."""

    what = "a namespace file"
    doc: Doc = key("", "What the namespace is for.")
    uses: TupleOf[Name] = key((), "Namespaces whose functions and dtype groups this one takes.")
    functions: Annotated[dict[Text, Formula], mapping("functions to formulas", names=False)] = key(
        {}, "Formulas with parameters: window_count(size, k): size - k + 1."
    )
    dtypes: Annotated[dict[Text, TupleOf[Word]], mapping("groups to dtypes")] = key(
        {}, "Named groups of dtypes."
    )
    reference: Dispensable[Reference | None] = key(
        None, "The kernel that the ops are tested against, unless they name their own."
    )
    implements: Dispensable[Implements | None] = key(
        None, 'With "*", each op implements the one of its name in MindSpore, unless it says none.'
    )
    promotion: Promotion | None = key(None, "The table that `promote(a, b)` follows.")
    short_names: TupleOf[Word] | None = key(
        None,
        "The ops that a command finds by a name that another namespace has too; all if left out.",
    )
    explicit_errors: Flag = key(
        False, "Tests that a stated rule refuses each bad call, not a failing formula."
    )
    cpp_namespace: CppNamespace | None = key(None, "The C++ namespace; by default the folder name.")
    onnx_domain: String | None = key(None, "The ONNX domain whose nodes these specs describe.")
    onnx_opset: Opset | None = key(
        None, "The newest opset that these specs describe; a newer model gets a warning."
    )
