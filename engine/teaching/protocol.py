"""What a game may offer its learners and teachers. Every default works, so a new game can leave all of it out."""

from typing import ClassVar

from ..core.positions import Position
from ..core.variant import Variant
from .discovery import Discovery
from .lab import Lab
from .lesson import Step
from .plans import LessonPlan
from .presets import Preset
from .run_course import Course
from .tutor import Tutor


class Teaching(Variant):
    lesson: ClassVar[tuple[Step, ...]] = ()
    discovery: ClassVar[Discovery | None] = None
    presets: ClassVar[tuple[Preset, ...]] = ()
    course: ClassVar[Course | None] = None
    """The stages of its runs. A game without a course has no run."""
    daily_rules: ClassVar[tuple[str, ...]] = ()
    """Setups for the daily five, as an address spells them. One may quote a field of the position, in braces."""

    def guests(self) -> tuple[str, ...]:
        """Strategies with a face of their own that are not on the roster, for the gallery of rivals."""
        return ()

    def lab(self) -> Lab:
        """The game's own pictures and exhibits."""
        return Lab()

    @classmethod
    def tutor(cls) -> Tutor:
        """What names its players' habits and aims its drills."""
        return Tutor()

    def lesson_plan(self) -> LessonPlan | None:
        """Activities for a class, with notes for the teacher."""
        return None

    def talking_point(self) -> Position:
        """A position that is worth putting to a class."""
        return {}
