"""The "Fair?" link and its page.

The link itself holds the fingerprints. So they reach the browser with the table, before play, at a table of any kind.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

from flask import abort, render_template, request

from engine.coaching.rounds import Round
from engine.core.deal import DECIMALS, HEX_DIGITS, fingerprint
from engine.core.figures import number
from engine.core.setup import Setup
from engine.games import GAMES
from server.storage.database import database
from server.storage.rounds import public_round
from server.web.links import script_root
from server.web.pages import requested_setup
from server.web.stencils import quick_query
from server.web.way_back import WayBack

_FINGERPRINT = re.compile(r"[0-9a-f]{64}")


class ShownDraw(NamedTuple):
    label: str
    fraction: str
    seen: str


@dataclass(frozen=True)
class Proof:
    seed: str
    draws: list[ShownDraw]

    @staticmethod
    def of(played: Round) -> "Proof":
        """All that is needed to redo the round's draws."""
        draws = [
            ShownDraw(chance.label, number(fraction, DECIMALS), chance.show(fraction))
            for chance, fraction in played.draws().items()
        ]
        return Proof(played.seed, draws)

    @property
    def labels(self) -> list[str]:
        return [draw.label for draw in self.draws]


def fair_url(setup: Setup, current: str, coming: str, token: str) -> str:
    """With the fingerprints of the `current` and `coming` rounds. Every move's reply has one, and `url_for` is slow."""
    rules = {name: text for name, text in setup.query.items() if name in setup.game.rules}
    query = quick_query({"game": setup.game.key, **rules, "back": WayBack.here().path})
    path = f"/fair/{token}" if token else "/fair"
    return f"{script_root()}{path}?{query}&this={current}&next={coming}"


def page(token: str | None = None) -> str:
    """With a `token`, it shows the seed and the draws of that finished round."""
    played = _public_round(token) if token else None
    return render_template(
        "fair.html",
        setup=played.setup if played else _named_setup(),
        proof=Proof.of(played) if played else None,
        current=fingerprint(played.seed) if played else _promised("this"),
        coming=_promised("next"),
        back=WayBack.read(),
        digits=HEX_DIGITS,
    )


def _public_round(token: str) -> Round:
    with database().read() as connection:
        return (public_round(connection, token) or abort(404)).round


def _named_setup() -> Setup | None:
    kind = GAMES.get(request.args.get("game", ""))
    return requested_setup(kind) if kind else None


def _promised(name: str) -> str:
    typed = request.args.get(name, "")
    return typed if _FINGERPRINT.fullmatch(typed) else ""
