"""Python runs this as a `SeededServer` starts. Its keys and ids then follow from the words in its seed file."""

import os
import secrets
from functools import cache
from pathlib import Path
from random import Random

_stream = cache(Random)


def _chance():
    return _stream(Path(os.environ["SEED_FILE"]).read_text(encoding="utf-8"))


if __name__ == "sitecustomize" and "SEED_FILE" in os.environ:  # pytest imports this too, to look for doctests.
    secrets.token_bytes = lambda count: _chance().randbytes(count)
    secrets.choice = lambda options: _chance().choice(options)
    secrets.randbelow = lambda limit: _chance().randrange(limit)
