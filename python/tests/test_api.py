"""After a wanted change to the API, run this test with GOLDEN_UPDATE=1."""

import inspect
import os
from pathlib import Path

import savegraph

RECORD = Path(__file__).parent.parent / "api.txt"


def signature(function):
    return str(inspect.signature(function)).replace("'", "")


def listing():
    for name in savegraph.__all__:
        item = getattr(savegraph, name)
        if not inspect.isclass(item):
            yield f"def {name}{signature(item)}"
            continue
        bases = [base.__name__ for base in item.__bases__ if not base.__name__.startswith("_")]
        yield f"class {name}({', '.join(bases)})"
        for member, value in sorted(vars(item).items()):
            if not member.startswith("_"):
                yield f"  {member}{signature(value) if inspect.isfunction(value) else ''}"


def test_the_api_is_the_recorded_one():
    text = "".join(f"{line}\n" for line in listing())
    if os.environ.get("GOLDEN_UPDATE"):
        RECORD.write_text(text)
    assert text == RECORD.read_text()


def test_everything_public_has_a_docstring():
    assert [name for name in savegraph.__all__ if not getattr(savegraph, name).__doc__] == []
