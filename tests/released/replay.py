"""Replays calls.json.gz through `opgen` or `opinfer`, and prints each call whose answer changed."""

import gzip
import json
import math
import sys
import warnings
from importlib import import_module
from pathlib import Path


def decoded(value, package):
    if isinstance(value, dict):
        return package.Tensor(value["shape"], value["dtype"], value["value"])
    return value


def described(tensor):
    return {part: getattr(tensor, part) for part in ("shape", "dtype", "value", "bounds")}


def keeps(old, new):
    """Whether `new` says all that `old` does. It may say more where `old` is unknown."""
    if old is None:
        return True
    if isinstance(old, list):
        return new is not None and len(old) == len(new) and all(map(keeps, old, new))
    if isinstance(old, float) and math.isnan(old):
        return isinstance(new, float) and math.isnan(new)
    return old == new


def keeps_bounds(old, new):
    return all(
        (low is None or (new_low is not None and new_low >= low))
        and (high is None or (new_high is not None and new_high <= high))
        for (low, high), (new_low, new_high) in zip(old, new, strict=True)
    )


def keeps_outputs(old, new):
    if "refused" in (old, new):
        return old == new
    return len(old) == len(new) and all(
        all(keeps(a[part], b[part]) for part in ("shape", "dtype", "value"))
        and (a["shape"] is None or keeps_bounds(a["bounds"], b["bounds"]))
        for a, b in zip(old, new, strict=True)
    )


def answer(package, ops, version, call, binding):
    inputs = [decoded(x, package) for x in call["inputs"]]
    attrs = {name: decoded(value, package) for name, value in call["attrs"].items()}
    if ops is None:
        namespace = import_module(f"opinfer.{version['op'].partition('.')[0]}")
        infer = getattr(namespace, version["function"])
    else:
        opset = attrs.pop("opset", version["since"])
        infer = ops.get(version["op"], version=opset)
    try:
        outputs = infer(*inputs, **attrs)
        outputs = outputs if isinstance(outputs, tuple) else (outputs,)
        return [described(y.subs(**binding) if binding else y) for y in outputs]
    except package.ShapeError:
        return "refused"


def main(name):
    # A binding holds the names of all the inputs, and an output may have none of them.
    warnings.simplefilter("ignore")
    package = import_module(name)
    ops = package.load() if name == "opgen" else None
    record = Path(__file__).with_name("calls.json.gz").read_bytes()
    count = 0
    for version in json.loads(gzip.decompress(record)):
        for call in version["calls"]:
            count += 1
            for old in call.get("at", [call]):
                new = answer(package, ops, version, call, old.get("binding"))
                if not keeps_outputs(old["outputs"], new):
                    print(version["function"], call["inputs"], call["attrs"], old.get("binding"))
                    print(f"  was {old['outputs']}\n  is  {new}")
    print(count, "calls")


if __name__ == "__main__":
    main(sys.argv[1])
