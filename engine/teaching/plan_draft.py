"""A plan as it is edited. Each step and homework has an id that it keeps wherever it is moved."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from .plan_file import homework_record, plan_record, read_homework, read_plan, read_step, step_record
from .plan_parts import Record
from .plans import LessonPlan, PlanHomework, PlanStep

MOST_REMOVED = 20
Item = PlanStep | PlanHomework


@dataclass(frozen=True)
class Entry:
    """One that is `removed` keeps its place, so that it can be put back, and a class that was at it can go on."""

    id: int
    item: Item
    removed: bool = False

    @staticmethod
    def read(record: Record) -> "Entry":
        item = read_step(record["step"]) if "step" in record else read_homework(record["homework"])
        return Entry(record["id"], item, record["removed"])

    @property
    def record(self) -> Record:
        item = self.item
        held = {"step": step_record(item)} if isinstance(item, PlanStep) else {"homework": homework_record(item)}
        return {"id": self.id, "removed": self.removed} | held


@dataclass(frozen=True)
class Draft:
    """`cover` is the plan without its steps and homework. Making any change twice is the same as making it once."""

    cover: LessonPlan
    entries: Sequence[Entry]

    @staticmethod
    def of(plan: LessonPlan) -> "Draft":
        """At first, a step's id is its number."""
        items: list[Item] = [*plan.steps, *plan.homework]
        return Draft(replace(plan, steps=(), homework=()), [Entry(*pair) for pair in enumerate(items, 1)])

    @staticmethod
    def from_json(text: str) -> "Draft":
        record = json.loads(text)
        return Draft(read_plan(record["cover"]), list(map(Entry.read, record["entries"])))

    def to_json(self) -> str:
        return json.dumps({"cover": plan_record(self.cover), "entries": [one.record for one in self.entries]})

    @property
    def plan(self) -> LessonPlan:
        return replace(self.cover, steps=tuple(self.steps.values()), homework=tuple(self.homework.values()))

    @property
    def steps(self) -> dict[int, PlanStep]:
        """By id, in order."""
        return {one.id: one.item for one in self.entries if isinstance(one.item, PlanStep) and not one.removed}

    @property
    def homework(self) -> dict[int, PlanHomework]:
        """By id, in order."""
        return {one.id: one.item for one in self.entries if isinstance(one.item, PlanHomework) and not one.removed}

    @property
    def removed(self) -> list[Entry]:
        return [one for one in self.entries if one.removed]

    def find(self, entry_id: int) -> Entry | None:
        return next((one for one in self.entries if one.id == entry_id), None)

    def step_after(self, entry_id: int) -> int | None:
        """The id of the step that follows, or of the first if there is no such entry."""
        ids = [one.id for one in self.entries]
        later = ids[ids.index(entry_id) + 1 :] if entry_id in ids else ids
        return next(filter(self.steps.__contains__, later), None)

    def putting(self, entry_id: int, item: Item) -> "Draft":
        """With `item` in place of that entry, or else at the end."""
        entry = Entry(entry_id, item)
        if self.find(entry_id) is None:
            return replace(self, entries=[*self.entries, entry])
        return replace(self, entries=[entry if one.id == entry_id else one for one in self.entries])

    def removing(self, entry_id: int) -> "Draft":
        """Past MOST_REMOVED, others that were removed are forgotten."""
        others = [one.id for one in self.removed if one.id != entry_id]
        forgotten = others[: max(0, len(others) + 1 - MOST_REMOVED)]
        kept = [one for one in self.entries if one.id not in forgotten]
        return replace(self, entries=[replace(one, removed=True) if one.id == entry_id else one for one in kept])

    def restoring(self, entry_id: int) -> "Draft":
        entry = self.find(entry_id)
        return self.putting(entry_id, entry.item) if entry else self

    def moving(self, entry_id: int, before: int) -> "Draft":
        """With that entry just ahead of the entry `before`. If either is gone, nothing moves."""
        entry = self.find(entry_id)
        target = self.find(before)
        if entry is None or target is None or entry is target:
            return self
        others = [one for one in self.entries if one is not entry]
        place = others.index(target)
        return replace(self, entries=[*others[:place], entry, *others[place:]])
