"""The `oddsmith` command. The wheel installs this file as oddsmith/__main__.py, and the server beside it.

Names such as `app` and `engine` would clash with other packages, so their folder is on this process's path only.
"""

import gc
import sys
from pathlib import Path


def main() -> None:
    # Spawned workers are handed this path before they import anything of ours.
    sys.path.insert(0, str(Path(__file__).with_name("_product")))
    gc.disable()  # Importing makes no garbage, and looking for some slows the launch.
    import app

    gc.freeze()
    gc.enable()
    app.main()


if __name__ == "__main__":
    main()
