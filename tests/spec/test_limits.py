"""Past each limit comes a refusal that names it, within a cap on memory and CPU time."""

import json

import pytest

from tests.project import scaling

CAPS = """
    import resource
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
    """


def aliases(first, levels, merged=False):
    lines = [f"a0: &a0 {first}"]
    for n in range(1, levels):
        items = f"[{', '.join([f'*a{n - 1}'] * 9)}]"
        lines.append(f"a{n}: &a{n} " + (f"{{<<: {items}}}" if merged else items))
    return "\n".join(lines)


def with_dim(formula):
    return f"inputs:\n  x: (N,)\noutputs:\n  y: ({formula},)\n"


def with_example(formula, tensor="[1]"):
    return f"{with_dim(formula)}examples: [{{inputs: {{x: {tensor}}}, outputs: {{y: [1]}}}}]"


EXCESSES = {
    "size": ("# " + "x" * (1 << 20), "limit of 1 MiB"),
    "flow_nesting": ("doc: " + "[" * 200_000, "limit of 32 levels"),
    "block_nesting": ("doc:\n" + "- " * 200_000, "limit of 32 levels"),
    "nesting_in_a_formula": ("let: {a: (b, " + "[" * 200_000, "limit of 32 levels"),
    "nesting_by_aliases": (
        "a0: &a0 []\n" + "\n".join(f"a{n + 1}: &a{n + 1} [*a{n}]" for n in range(2000)),
        "limit of 32 levels",
    ),
    "aliases": (aliases("[x]", 20), "counting its aliases"),
    "merges": (aliases("{k: v}", 20, merged=True), "counting its aliases"),
    "long_aliases": (aliases("x" * 500_000, 4), "characters through its aliases"),
    "versions": ("".join(f"---\nsince: {n}\n" for n in range(2, 5000)), "versions of ops"),
    "inheritance": (
        f"doc: {'x' * 500_000}\n" + "".join(f"---\nsince: {n}\n" for n in range(2, 500)),
        "what its versions inherit",
    ),
    "inherited_lists": (
        f"ensure: [{'a, ' * 40_000}]\n---\nsince: 2\nensure: [{'..., ' * 40_000}]",
        "what its versions inherit",
    ),
    "mistakes": ("".join(f"key{n}: 1\n" for n in range(20_000)), "limit of 100 mistakes"),
    "syntax_errors": ("let:\n" + "".join(f"  a{n}: s[1: 2]\n" for n in range(20_000)), "quotes"),
    "digits": (f"since: {'9' * 100_000}", "digits"),
    "name": (f"let:\n  {'a' * 1000}: 1", "limit of 100 letters"),
    "power": (with_example("9**9**9**9"), "bits"),
    "literal": (with_dim("9" * 100_000), "long"),
    "brackets": (with_dim("(" * 900 + "N" + ")" * 900), "deep"),
    "signs": (with_dim("-" * 1500 + "N"), "deep"),
    "long_sum": (with_dim(" + ".join(["N"] * 100_000)), "4000 tokens"),
    "sequence": (with_example("sum(range(10**12))"), "65536"),
    "repetition": (with_example("sum(fill(1, 10**12))"), "65536"),
    "doubling": (
        with_example("sum(a60)")
        + "\nlet:\n  a0: (N,)\n"
        + "".join(f"  a{n + 1}: (*a{n}, *a{n})\n" for n in range(60)),
        "65536",
    ),
    "quotes": (
        with_dim("N") + "require:\n- check: N > 0\n  message: a {" + '"" ' * 50,
        "no partner",
    ),
    "rank": (with_example("N", str([1] * 2000)), "1024"),
}


def test_every_excess_is_refused_by_name(project):
    for name, (body, _) in EXCESSES.items():
        project.write(f"specs/{name}.yaml", f"op: Op{name}\n{body}")
    result = project.spawn("check", "--json", before=CAPS)
    assert result.status == 1, result.err
    said = dict.fromkeys(EXCESSES, "")
    for diagnostic in json.loads(result.out)["diagnostics"]:
        said[diagnostic["file"][6:-5]] += diagnostic["message"]
    assert {name: text[:300] for name, text in said.items() if EXCESSES[name][1] not in text} == {}
    assert len(result.out) < 200_000


@pytest.mark.parametrize(
    ("body", "lowered", "said"),
    [
        (
            with_example("sum(sum(a * b % N for a in range(60000)) for b in range(60000))"),
            "MAX_SECONDS = 0.5",
            "limit of 0.5 seconds",
        ),
        (
            with_example("m[0][0]")
            + "\nlet:\n  r: range(60000)\n  m: ((a + b + N for a in r) for b in r)",
            "MAX_MEGABYTES = 20",
            "limit of 20 MB",
        ),
    ],
    ids=["time", "memory"],
)
def test_a_spec_that_takes_too_much_is_stopped(project, body, lowered, said):
    project.write("specs/a.yaml", f"op: A\n{body}")
    before = f"{CAPS}import opgen.spec.limits; opgen.spec.limits.{lowered}"
    result = project.spawn("check", before=before)
    assert result.status == 1 and said in result.err, result.err


@pytest.mark.parametrize(
    "text",
    [
        scaling("A") + "doc: " + "word " * 20_000,
        scaling("A") + "".join(f"---\nsince: {n}\n" for n in range(2, 50)),
        scaling("A", "a199")
        + "let:\n  a0: N\n"
        + "".join(f"  a{n + 1}: a{n} + 1\n" for n in range(199)),
        scaling(str([f"A{n}" for n in range(100)])),
        scaling("A").replace("(N,)", f"(N, {', '.join(f'd{n}' for n in range(63))})"),
    ],
    ids=["doc", "versions", "lets", "family", "rank"],
)
def test_a_spec_far_larger_than_any_real_one_builds(project, text):
    project.write("specs/a.yaml", text)
    project.succeed("build")
