"""Sets Oddsmith up in its own virtual environment, then runs it.

python3 run.py [options]    serve the games; any options or commands go to app.py
python3 run.py test [...]   run the tests; any further arguments go to pytest
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def run_or_exit(command: "list[str | Path]", advice: str) -> None:
    # Set-up talks on stderr, so that `run.py solve --json` prints nothing but JSON.
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(advice)


def make_environment() -> None:
    """The marker is written last, so an interrupted or moved environment is made again."""
    marker = VENV / "made-for"
    if PYTHON.exists() and marker.exists() and marker.read_text(encoding="utf-8") == str(ROOT):
        return
    print("Making a virtual environment in .venv ...", file=sys.stderr)
    advice = "Could not make a virtual environment. On Debian or Ubuntu, first run: sudo apt install python3-venv"
    run_or_exit([sys.executable, "-m", "venv", VENV], advice)
    marker.write_text(str(ROOT), encoding="utf-8")


def install(requirements: str) -> None:
    """Only when the lists have changed, so that later starts are quick and need no network."""
    lists = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    digest, marker = hashlib.sha256(lists).hexdigest(), VENV / f"installed-{requirements}"
    if marker.exists() and marker.read_text() == digest:
        return
    print(f"Installing {requirements} ...", file=sys.stderr)
    pip: list[str | Path] = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    run_or_exit([*pip, "-r", requirements], "Could not install. Check the internet connection, and run this again.")
    marker.write_text(digest)


def find_chromium() -> "str | None":
    """None leaves it to Playwright's own build."""
    chosen = os.environ.get("ODDSMITH_CHROMIUM")
    if chosen:
        return shutil.which(chosen) or sys.exit(f"ODDSMITH_CHROMIUM is {chosen}, but there is no such program.")
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def find_postgresql() -> "Path | None":
    """The folder with initdb and pg_ctl. Debian keeps them off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or next(reversed(debian), None)
    return Path(initdb).resolve().parent if initdb else None


def hand_over(arguments: "list[str | Path]") -> None:
    if os.name != "nt":
        os.execv(PYTHON, (PYTHON, *arguments))
    try:
        sys.exit(subprocess.call([PYTHON, *arguments]))
    except KeyboardInterrupt:
        sys.exit(0)


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Oddsmith needs Python 3.11 or newer, and this is {sys.version.split()[0]}. See python.org/downloads")
    make_environment()
    install("requirements.txt")
    if os.environ.get("ODDSMITH_DATABASE_URL", "").strip().startswith("postgres"):
        install("requirements-postgres.txt")
    if arguments[:1] != ["test"]:
        hand_over([ROOT / "app.py", *arguments])
    install("requirements-dev.txt")
    if find_postgresql():
        install("requirements-postgres.txt")
    if not find_chromium():
        advice = "Could not download Chromium. Install it, or set ODDSMITH_CHROMIUM to where it is."
        run_or_exit([PYTHON, "-m", "playwright", "install", "chromium"], advice)
    os.chdir(ROOT)
    hand_over(["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", *arguments[1:]])


if __name__ == "__main__":
    main(sys.argv[1:])
