"""Draws well-typed formulas over the names of `formula_bench`."""

import re

# In a template, `<type>` is a formula of that type; `<type@>` may also use the loop's variables.
_LEAVES = {
    "int": ["A", "B", "A", "B", "k", "j", "0", "1", "2", "3", "5", "(-1)", "(-4)", "x.rank"],
    "divisor": ["2", "3", "4", "7", "32", "(-2)", "(-3)", "B", "k"],
    "index": ["0", "0", "1", "(-1)", "(-2)", "k"],
    "float": ["f", "g", "0.5", "2.0", "1.5", "(-0.25)", "0.7"],
    "bool": ["flag", "True", "False", '(mode == "a")', "(A > B)", "(k >= 0)"],
    "ints": ["rest", "x.shape", "x.shape", "ks", "v.value", "(A, B)", "(k, 1, j)"],
    "floats": ["u.value", "(f, g)"],
    "bools": ["m.value", "(flag, A == 1)"],
    "shapes": ["(x.shape, rest)", "((A, 1), (1, B))"],
}
_TEMPLATES = {
    "int": """
        (<int> + <int>); (<int> - <int>); (<int> * <int>); (<int> + <int>); (<int> * <int>)
        (<int> // <divisor>); (<int> % <divisor>); (<int> // <divisor>); (<int> % <divisor>)
        (<int> // <int>); (<int> % <int>); (-<int>); (<int> ** 2); (<int> ** (<int> % 4))
        ceil_div(<int>, <divisor>); trunc_div(<int>, <divisor>); abs(<int>); isqrt(abs(<int>))
        min(<int>, <int>); max(<int>, <int>); max(<int>, <int>, <int>); clamp(<int>, <int>, <int>)
        (<int> if <bool> else <int>); (<int> if <bool> else <int>); (<int> if <int> else <int>)
        floor(<float>); ceil(<float>); round(<float>); int(<float>); int(<bool>)
        len(<ints>); sum(<ints>); prod(<ints>); <ints>[<index>]; min(<ints>, default=<int>)
        max(<ints>); index(<ints>, <int>); axis_index(<index>, <int>); same(<int>, <int>)
        broadcast(<int>, <int>); halve(<int>); pick(<bool>, <int>, <int>); sum(<bools>)
        sum(<int@> for $p in <ints> if <bool@>); (<int> & <int>); (<int> | <int>); bit_length(<int>)
        (<int> << <int> % 70); (<int> >> <index> % 5 & <divisor>); (<int> | <int> >> k)
        lookup(<int>, (0, <int>), (2, <int>), default=<int>); lookup(<index>, (0, <int>), (1, B))
    """,
    "float": """
        (<float> + <float>); (<float> - <int>); (<int> * <float>); (<float> * <float>)
        (<int> / <int>); (<int> / <divisor>); (<float> / <float>); (<float> // <float>)
        (<float> % <float>); (<int> // <float>); (<float> % <divisor>); (-<float>); abs(<float>)
        float(<int>); f32(<float>); min(<float>, <float>); max(<float>, <float>)
        (<float> if <bool> else <float>); <floats>[<index>]
    """,
    "bool": """
        (<int> < <int>); (<int> <= <int>); (<int> == <int>); (<int> != <int>); (<int> >= <int>)
        (<int> % <divisor> == 0); (<int> > <float>); (<float> <= <float>); (<float> == <int>)
        (<int> < <int> <= <int>); (<bool> and <bool>); (<bool> or <bool>); (not <bool>)
        (<bool> == <bool>); (<bool> if <bool> else <bool>); (<int> in <ints>); (not <ints>)
        (<int> not in <ints>); (<ints> == <ints>); all(<bools>); any(<bools>); distinct(<ints>)
    """,
    "ints": """
        (<int>,); (<int>, <int>); (<int>, *<ints>); (*<ints>, <int>, *<ints>); (<ints> + <ints>)
        <ints>[<index>:]; <ints>[:<int>]; <ints>[<int>:<int>:<divisor>]; <ints>[::-1]
        reversed(<ints>); sorted(<ints>); range(<int> % 5); range(<int> % 7, <int> % 3, <divisor>)
        (<ints> if <bool> else <ints>); fill(<int>, <int> % 4); (<ints> * (<int> % 3))
        put(<ints>, <index>, <int>); insert(<ints>, <index>, <int>); remove(<ints>, <index>)
        broadcast(<ints>, <ints>); <shapes>[<index>]; spread(<ints>, <int>)
        (<int@> for $p in <ints>); (<int@> for $p in <ints>); (<int@> for $p in <ints> if <bool@>)
        (<int@> for $p, $q in zip(<ints>, <ints>)); (<int@> for $p, $q in enumerate(<ints>))
        (<int@> for $p in <ints> for $q in <ints>); accumulate(<ints>); unique(<ints>)
    """,
    "floats": "(<float>, <float>); (<float@> for $p in <ints>); <floats>[<index>:]",
    "bools": "(<bool>, <bool>); (<bool@> for $p in <ints>); (<bool@> for $p in <ints>)",
    "shapes": "(<ints>, <ints>); (<ints@> for $p in <ints>)",
}
_CHOICES = {kind: re.split(r"; |\n\s*", text.strip()) for kind, text in _TEMPLATES.items()}

# What a careless draw puts in the place of a type. Much of it the compiler refuses.
_STRAYS = {
    "int": [
        "w.value[0]",
        "at(w, (0, <index>))",
        "cast(<int>, to)",
        "<bool>",
        "<float>",
        "unknown()",
        "unknown(max=<int>)",
    ],
    "float": ["w.value[-1]", "cast(<float>, to)", "cast(<int>, w.dtype)", "<int>", "<bool>"],
    "bool": ["(w.dtype == to)", "(to in float)", "<int>", "<ints>", "cast(<float>, bool)"],
    "ints": ["w.value", "w.value", "<floats>", "<bools>", "()", "<shapes>", "(mode,)", "(x, w)"],
}


def random_formula(rng, kind, depth, carelessness=0.0, loop_names=()):
    if kind in _STRAYS and rng.random() < carelessness:
        template = rng.choice(_STRAYS[kind])
    elif kind in _CHOICES and depth > 0 and rng.random() < 0.85:
        template = rng.choice(_CHOICES[kind])
    elif kind == "int" and loop_names and rng.random() < 0.6:
        return rng.choice(loop_names)
    else:
        return rng.choice(_LEAVES[kind])
    template = re.sub(r"\$(\w)", lambda found: f"{found[1]}{depth}", template)
    inside = (*loop_names, *sorted(set(re.findall(r"\b[pq]\d+\b", template))))

    def part(found):
        names = inside if found[2] else loop_names
        return random_formula(rng, found[1], depth - 1, carelessness, names)

    return re.sub(r"<(\w+)(@?)>", part, template)
