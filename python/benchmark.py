"""Times a town of a million objects against pickle: python python/benchmark.py [FOLDER]

The files are written to FOLDER if it is empty, and are then kept for the next run.
"""

import gc
import pickle
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import savegraph

DESCRIPTORS = """schema Town 1
enum Job 64
constant Job.IDLE 0
constant Job.FARMER 1
struct Vec3 65
field Vec3.x 0 float32
field Vec3.y 1 float32
field Vec3.z 2 float32
class Agent 66
field Agent.id 2 int32 key
field Agent.name 3 string
field Agent.position 4 Vec3
field Agent.health 5 int32
class Person 67 base=Agent
field Person.job 2 Job
field Person.partner 3 Person?
field Person.friends 4 list<Person>
class World 68
field World.people 2 list<Person>
"""
ROUNDS = 3
EDITS: dict[str, Callable[[Any], None]] = {
    "a number": lambda person: setattr(person, "health", 1),
    "a text": lambda person: setattr(person, "name", "Ann"),
    "a list": lambda person: person.friends.clear(),
}


class Plain:
    """An ordinary Python object, for pickle."""

    def __init__(self, **fields: Any) -> None:
        for name, value in fields.items():
            setattr(self, name, value)


def town(count: int, new: Callable[..., Any]) -> Any:
    rng = random.Random(1)
    people = [
        new(
            "Person",
            id=index,
            name=f"Person {index}",
            position=new("Vec3", x=index / 4, y=0.5, z=float(rng.randrange(1000))),
            health=rng.randrange(100),
            job=rng.choice(("IDLE", "FARMER")),
            partner=None,
            friends=[],
        )
        for index in range(count - 1)
    ]
    # Pickle recurses, so references stay within households of four.
    for start in range(0, len(people), 4):
        household = people[start : start + 4]
        for person in household:
            person.partner = rng.choice(household)
            person.friends += rng.choices(household, k=2)
    return new("World", people=people)


def visit(world: Any) -> float:
    """Reads every field of every object."""
    total = 0.0
    for person in world.people:
        at = person.position
        total += person.id + person.health + len(person.name) + len(person.job)
        total += at.x + at.y + at.z + (person.partner is person) + len(person.friends)
    return total


def measure(label: str, action: Callable[[], Any], rounds: int = ROUNDS) -> Any:
    times = []
    for _ in range(rounds):
        result = None
        gc.collect()
        start = time.perf_counter()
        result = action()
        times.append(time.perf_counter() - start)
    print(f"{label:32} {statistics.median(times):7.3f} s", flush=True)
    return result


def prepare(folder: Path, count: int) -> None:
    save = savegraph.create(DESCRIPTORS)
    save.root = measure("create", lambda: town(count, save.new), 1)
    measure("write", lambda: save.write(folder / "plain.sav"), 1)
    measure("write, packed", lambda: save.write(folder / "packed.sav", packed=True), 1)
    plain = town(count, lambda _, **fields: Plain(**fields))
    (folder / "town.pickle").write_bytes(pickle.dumps(plain, pickle.HIGHEST_PROTOCOL))


def compare(folder: Path) -> None:
    def health(name: str) -> int:
        return int(savegraph.load(folder / name).column("Agent", "health").sum())

    plain = measure("open, sum a column", lambda: health("plain.sav"))
    packed = measure("open, sum a column, packed", lambda: health("packed.sav"))
    ours = measure("open, visit all", lambda: visit(savegraph.load(folder / "plain.sav").root))
    world = measure("pickle.loads", lambda: pickle.loads((folder / "town.pickle").read_bytes()))
    if ours != visit(world) or not plain == packed == sum(each.health for each in world.people):
        sys.exit("the graphs differ")
    for label, edit in EDITS.items():
        save = savegraph.load(folder / "plain.sav")
        edit(save.root.people[500_000])
        measure(f"write after changing {label}", save.to_bytes)
    for path in sorted(folder.iterdir()):
        print(f"{path.name:32} {path.stat().st_size / 1e6:7.1f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temp:
        where = Path(sys.argv[1] if len(sys.argv) > 1 else temp)
        where.mkdir(exist_ok=True)
        if not any(where.iterdir()):
            prepare(where, 1_000_000)
        compare(where)
