"""The steps and the add-ons of a save."""

import re
from dataclasses import dataclass

from ._buffer import U8, Table, utf8
from ._syntax import NAME, DescriptorError, require

MAX_VERSION = 2**31 - 1
_MAX_STEPS = 65_535
_MAX_ADD_ONS = 4_096
_MAX_NAME = 128
_STEP = re.compile(rf"{NAME}|(?P<number>[1-9][0-9]{{0,9}})@[0-9a-f]{{8,32}}")
_LINE = re.compile(r"step (\S+)|add-on (\S+) ([0-9]{1,10})(?: base=(\S+))?(?: steps=(\S+))?")


@dataclass(frozen=True, slots=True)
class AddOn:
    """A further schema whose data lies in a save. `base` names what it extends, if anything."""

    name: str
    version: int
    steps: tuple[str, ...] = ()
    base: str | None = None


@dataclass(frozen=True)
class History:
    steps: tuple[str, ...] = ()
    add_ons: tuple[AddOn, ...] = ()

    @staticmethod
    def read(root: Table) -> "History":
        """The lists in the root table of a file, for `check` to judge."""
        steps = _read_steps(root, 8, _MAX_STEPS)
        start, end = root.span(9, 4, "add_ons") if root.has(9) else (0, 0)
        require(end - start <= 4 * _MAX_ADD_ONS, "there are too many add-ons")
        add_ons, room = [], _MAX_STEPS - len(steps)
        for pointer in range(start, end, 4):
            table = Table(root.data, pointer, "an add-on")
            name = _read_name(table, 0)
            base = _read_name(table, 3) if table.has(3) else None
            add_ons.append(AddOn(name, table.number(1), _read_steps(table, 2, room), base))
            room -= len(add_ons[-1].steps)
        return History(steps, tuple(add_ons))

    @staticmethod
    def parse(lines: list[str]) -> tuple["History", list[str]]:
        """Reads what `describe` writes, and returns the other lines too."""
        steps, add_ons, others = [], [], []
        for line in lines:
            if not (match := _LINE.fullmatch(line)):
                others.append(line)
            elif match[1]:
                steps.append(match[1])
            else:
                own = tuple(match[5].split(",")) if match[5] else ()
                add_ons.append(AddOn(match[2], int(match[3]), own, match[4]))
        return History(tuple(steps), tuple(add_ons)), others

    def describe(self) -> str:
        lines = [f"step {step}" for step in self.steps]
        for each in self.add_ons:
            base = f" base={each.base}" if each.base else ""
            steps = f" steps={','.join(each.steps)}" if each.steps else ""
            lines.append(f"add-on {each.name} {each.version}{base}{steps}")
        return "".join(f"{line}\n" for line in lines)

    @property
    def needs_format_2(self) -> bool:
        return bool(self.add_ons or _named(self.steps))

    def check(self, schema: str, version: int) -> None:
        _check_steps(schema, version, self.steps)
        earlier = {schema}
        for each in self.add_ons:
            require(re.fullmatch(NAME, each.name), "the name of an add-on is malformed")
            require(each.name not in earlier, f"the name {each.name} is taken twice")
            require(each.version <= MAX_VERSION, f"the version of {each.name} is out of range")
            require(
                each.base is None or each.base in earlier,
                f"{each.name} extends neither the schema nor an add-on that is listed before it",
            )
            _check_steps(each.name, each.version, each.steps)
            earlier.add(each.name)

    def require_all_of(self, other: "History") -> None:
        """Refuses a history that is ahead of this one: its types expect migrated data."""
        lists = [(self.steps, other.steps)]
        ours = {(each.name, each.version): each for each in self.add_ons}
        for each in other.add_ons:
            if (each.name, each.version) not in ours:
                raise DescriptorError(f"it lacks the add-on {each.name} version {each.version}")
            lists.append((ours[each.name, each.version].steps, each.steps))
        for had, wanted in lists:
            if missing := _named(wanted) - set(had):
                raise DescriptorError(f"it has not had the step {min(missing)}")


def _named(steps: tuple[str, ...]) -> set[str]:
    return {step for step in steps if "@" not in step}


def _check_steps(owner: str, version: int, steps: tuple[str, ...]) -> None:
    seen = set()
    for step in steps:
        if not (match := _STEP.fullmatch(step)):
            raise DescriptorError(f"a step of {owner} is malformed")
        label = match["number"] or step
        require(int(match["number"] or 0) <= version, f"{step} lies beyond the version of {owner}")
        require(label not in seen, f"{owner} has the step {label} twice")
        seen.add(label)


def _read_name(table: Table, slot: int) -> str:
    text = table.vector(slot, U8, "a name in an add-on")
    require(len(text) <= _MAX_NAME, "the name of an add-on is too long")
    return utf8(text, "add_ons")


def _read_steps(table: Table, slot: int, most: int) -> tuple[str, ...]:
    if not table.has(slot):
        return ()
    start, end = table.span(slot, 4, "steps")
    require(end - start <= 4 * most, "there are too many steps")
    starts, lengths = table.strings(start, end, "steps")
    # Many entries may point at one string, so the lengths are checked before any is copied.
    require(lengths.max(initial=0) <= _MAX_NAME, "the name of a step is too long")
    spans = zip(starts.tolist(), lengths.tolist(), strict=True)
    return tuple(utf8(table.data[at : at + size], "steps") for at, size in spans)
