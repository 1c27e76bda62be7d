"""Three games of chance, and exact answers about any way to play them. Installed, this package is `oddsmith`.

>>> def cautious(pot):
...     return max(1, pot // 3)
>>> worth(game("pot"), cautious) < worth(game("pot"), "equilibrium")
True

It uses numpy, Babel and the standard library only.
"""

import os

# Our matrices are about 100 × 100, where BLAS threads only fight the server's own. Read when numpy first loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from . import games as games
from .analysis.critique import Leak
from .analysis.tournament import Placing
from .assembly import AnyGame
from .library.functions import StrategyError
from .library.picture import Picture
from .library.questions import advise, best_reply, leaks, payoff_matrix, simulate, solve, text_form, tournament, worth
from .library.results import Advice, Equilibrium, Leaks, Payoffs, Reply, Simulated, Standings
from .library.seating import Play, game
from .moved import keep_old_paths

__all__ = [
    "Advice",
    "AnyGame",
    "Equilibrium",
    "Leak",
    "Leaks",
    "Payoffs",
    "Picture",
    "Placing",
    "Play",
    "Reply",
    "Simulated",
    "Standings",
    "StrategyError",
    "advise",
    "best_reply",
    "game",
    "leaks",
    "payoff_matrix",
    "simulate",
    "solve",
    "text_form",
    "tournament",
    "worth",
]

keep_old_paths()
