"""Games, solvers, coach and simulator. Uses numpy, Babel and the standard library only."""

import os

# Our matrices are about 100 × 100, where BLAS threads only fight the server's own. Read when numpy first loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from . import games as games
from .moved import keep_old_paths

keep_old_paths()
