"""Which Oddsmith this is, and what its user types to run it."""

import os
import sys
from pathlib import Path

VERSION = "0.1.0"


def _command() -> str:
    if getattr(sys, "frozen", False):
        return os.path.join(os.curdir, Path(sys.executable).name)
    if (Path(__file__).parents[2] / "run.py").exists():
        return "py run.py" if os.name == "nt" else "python3 run.py"
    return "oddsmith"


COMMAND = _command()
