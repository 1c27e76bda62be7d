"""The form for one step of a plan."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from engine.core.fields import Field, FieldKind, InputError
from engine.core.messages import say
from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.own_question import OwnQuestion
from engine.teaching.plan_text import LONGEST_TITLE, MINUTES, read_title, read_words
from engine.teaching.plans import ActivityType, PlanStep
from server.classroom.activities import GAME_RUNNERS, RUNNERS
from server.classroom.activities.lesson_step import lesson_step
from server.classroom.activities.runner import Form, Runner
from server.classroom.activities.shown import LabView
from server.plans.starting import game_named
from server.web.languages import language, shown
from server.web.pages import nearest_setup

USUAL_MINUTES = 5


@dataclass(frozen=True)
class StepForm:
    """`typed` has the text of each field. One that it lacks shows its usual value."""

    activity: ActivityType
    typed: Form

    @staticmethod
    def of(step: PlanStep) -> "StepForm":
        typed = {"title": step.title, "minutes": str(step.minutes), "notes": step.notes, "question": step.question}
        if step.activity == ActivityType.LAB:
            typed["address"] = LabView(step.game, step.page, step.form).address
        else:
            typed |= {"game": step.game, "page": step.page, **step.form, **(step.asks.form if step.asks else {})}
        return StepForm(ActivityType(step.activity), typed)

    @staticmethod
    def blank(activity: ActivityType, game: str, question_kind: str) -> "StepForm":
        typed = {"minutes": str(USUAL_MINUTES), "question_kind": question_kind}
        return StepForm(activity, typed).in_game(game)

    def in_game(self, game: str) -> "StepForm":
        """Its words are kept, and the rest begins afresh."""
        kept = ("title", "minutes", "notes", "question", "question_kind")
        typed = {name: self.typed.get(name, "") for name in kept} | {"game": game}
        usual = self.runner.usual_setup(game_named(game)).query if self.has_rules else {}
        return StepForm(self.activity, typed | usual)

    @property
    def runner(self) -> Runner:
        return RUNNERS[self.activity]

    @property
    def has_rules(self) -> bool:
        return self.activity in GAME_RUNNERS

    @property
    def has_game(self) -> bool:
        return self.has_rules or self.activity == ActivityType.LESSON

    @property
    def game(self) -> str:
        return self.typed["game"] if self.typed.get("game") in GAMES else next(iter(GAMES))

    @property
    def setup(self) -> Setup:
        return nearest_setup(GAMES[self.game], self.typed)

    @property
    def options(self) -> Sequence[tuple[Field, object]]:
        """Each field that its type has beside the rules, with its value."""
        if self.activity == ActivityType.LESSON:
            return [(self._lesson_field, self.typed.get("page", ""))]
        fields = self.runner.option_fields(self.setup.game)
        return [(field, self.typed.get(field.name, usual)) for field, usual in fields.items()]

    def is_about_rules(self, error: InputError | None) -> bool:
        own = ("", "title", "minutes", "notes", "question", *(field.name for field, _ in self.options))
        return error is not None and error.field not in own

    def read(self) -> PlanStep:
        """A step with no title is named after what it is. Raises InputError."""
        typed = self.typed
        minutes = MINUTES.read(typed.get("minutes", ""))
        notes = read_words("notes", typed.get("notes", ""))
        question = read_words("question", typed.get("question", ""))
        step = self._filled(PlanStep(minutes, self.runner.title, self.activity, notes, question))
        return replace(step, title=read_title(typed.get("title", "").strip() or shown(step.title)[:LONGEST_TITLE]))

    def _filled(self, step: PlanStep) -> PlanStep:
        typed = self.typed
        match self.activity:
            case ActivityType.NOTE:
                return step
            case ActivityType.QUESTION:
                asks = OwnQuestion.read(
                    {name: read_words(name, typed.get(name, "")) for name in _QUESTION_FIELDS}, language=language()
                )
                return replace(step, title=asks.prompt, asks=asks)
            case ActivityType.LAB:
                view = _lab_view(typed.get("address", ""))
                return replace(step, game=view.game, page=view.page, form=view.query)
            case ActivityType.LESSON:
                found = lesson_step(self.game, typed.get("page", ""))
                return replace(step, title=found.title, game=self.game, page=found.slug)
        return replace(step, game=self.game, form=self._settings())

    def _settings(self) -> Mapping[str, str]:
        setup = Setup.read(GAMES[self.game], self.typed)
        options = self.runner.read_options(setup, self.typed)
        return setup.query | {field.name: str(options[field.name]) for field in self.runner.option_fields(setup.game)}

    @property
    def _lesson_field(self) -> Field:
        lesson = GAMES[self.game].lesson
        slugs = tuple(step.slug for step in lesson)
        titles = tuple(step.title for step in lesson)
        return Field("page", say("Lesson step"), kind=FieldKind.CHOICE, choices=slugs, labels=titles)


_QUESTION_FIELDS = ("question_kind", "prompt", "choices", "answer", "tolerance", "explanation")


def game_field() -> Field:
    titles = tuple(kind.title for kind in GAMES.values())
    return Field("game", say("Game"), kind=FieldKind.CHOICE, choices=tuple(GAMES), labels=titles)


def _lab_view(address: str) -> LabView:
    """Its rules have no fields of their own here, so any fault is the address's."""
    try:
        return LabView.read(address)
    except InputError as error:
        raise InputError("address", error.message) from None
