"""Which Oddsmith this is, and what its user types to run it."""

import os
from pathlib import Path

VERSION = "0.1.0"

_IN_CHECKOUT = (Path(__file__).parents[1] / "run.py").exists()
COMMAND = f"{'py' if os.name == 'nt' else 'python3'} run.py" if _IN_CHECKOUT else "oddsmith"
