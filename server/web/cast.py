"""Who sits in each seat, as one player sees them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from engine.core.messages import as_name, say
from engine.core.setup import Setup
from engine.core.strategies import EQUILIBRIUM

_ROOM_BESIDE_A_FACE = 10  # Letters.
_YOU = say("You")
_MORE_RIVALS = (
    say("Bea"),
    say("Cy"),
    say("Dot"),
    say("Eli"),
    say("Fern"),
    say("Gus"),
    say("Hana"),
    say("Ivo"),
    say("Juno"),
)


@dataclass(frozen=True)
class Sitter:
    """`look` picks the face's trimmings, and `own_tone` its colour, which is otherwise the seat's."""

    name: str
    look: str
    seat: int
    you: bool = False
    own_tone: int | None = None

    @property
    def tone(self) -> int:
        return self.seat if self.own_tone is None else self.own_tone

    @property
    def long_title(self) -> bool:
        """Whether this is a character whose name needs the whole width of a seat, as "The Ringmaster" does."""
        return self.look != "plain" and len(self.name) > _ROOM_BESIDE_A_FACE


def cast_of(setup: Setup, people: Mapping[int, str] | None = None) -> list[Sitter]:
    """The setup's seat is "You". `people` names other humans, or renames that seat for someone who only watches."""
    people = people or {}
    computer_names = iter((setup.character.name, *_MORE_RIVALS))
    cast = []
    for seat in range(setup.game.seats):
        if seat in people:
            cast.append(Sitter(as_name(people[seat]), "plain", seat))
        elif seat == setup.seat:
            cast.append(Sitter(_YOU, "plain", seat, you=True))
        else:
            name = setup.game.seat_names[seat] if setup.game.seat_names else next(computer_names)
            cast.append(Sitter(name, setup.character.look, seat))
    return cast


def billed_cast(setup: Setup) -> list[Sitter]:
    """In a run the first rival goes by the name that was announced, even in a game whose seats have names."""
    cast = cast_of(setup)
    if setup.opponents == EQUILIBRIUM:  # That character may be a whole group, such as the sharps.
        return cast
    rival = next((sitter for sitter in cast if not sitter.you), None)
    return [replace(sitter, name=setup.character.name) if sitter is rival else sitter for sitter in cast]


def tinted(cast: Sequence[Sitter], tones: Mapping[int, int]) -> list[Sitter]:
    """People keep their own `tones`, given by seat, and computers take the ones left over."""
    spare = (tone for tone in count() if tone not in tones.values())
    return [replace(one, own_tone=tones[one.seat] if one.seat in tones else next(spare)) for one in cast]
