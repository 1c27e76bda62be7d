"""Sets Oddsmith up in its own virtual environment, then runs it.

python3 run.py [options]      serve the games; any options or commands go to app.py
python3 run.py test [...]     run the tests; any further arguments go to pytest
python3 run.py test --quick   run only the quick ones, between commits
python3 run.py portable       build a zip for computers that have no Python
"""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
# The headless shell comes first, as it draws no browser around the page, and so is much quicker.
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)


def run_or_exit(command: "list[str | Path]", advice: str) -> None:
    # Set-up talks on stderr, so that `run.py solve --json` prints nothing but JSON.
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(advice)


def working_version() -> "str | None":
    """The environment's Python, such as 3.11. None if it no longer starts, or is not the one that it was made with."""
    try:
        made_with = re.search(rb"^version\w* = (\d+\.\d+)", (VENV / "pyvenv.cfg").read_bytes(), re.MULTILINE)
        ask = "import sys; print(*sys.version_info[:2], sep='.')"
        version = subprocess.check_output([PYTHON, "-I", "-S", "-c", ask], stderr=subprocess.DEVNULL).strip()
    except (OSError, subprocess.CalledProcessError):
        return None
    return version.decode() if made_with and made_with[1] == version else None


def make_environment() -> None:
    """The marker is written last, so an interrupted or moved environment is made again."""
    marker = VENV / "made-for"
    version = working_version()
    if version and marker.exists() and marker.read_bytes() == os.fsencode(ROOT):
        return
    if marker.exists() and not version:
        print("Python has been upgraded or moved since the last start.", file=sys.stderr)
    print("Making a virtual environment in .venv ...", file=sys.stderr)
    # Packages that still fit are kept, so that a moved folder starts without the internet.
    clear = [] if version == sysconfig.get_python_version() else ["--clear"]
    if find_spec("ensurepip"):
        advice = f"Could not make a virtual environment. Delete {VENV}, check that you can write there, and try again."
    else:
        advice = "Could not make a virtual environment. On Debian or Ubuntu, first run: sudo apt install python3-venv"
    run_or_exit([sys.executable, "-m", "venv", *clear, VENV], advice)
    marker.write_bytes(os.fsencode(ROOT))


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
    os.environ["ODDSMITH_RUN_PY_PID"] = str(os.getpid())  # So that the server stops if this process is killed.
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the other process too, which stops in its own time.
    sys.exit(subprocess.call([PYTHON, *arguments]))


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Oddsmith needs Python 3.11 or newer, and this is {sys.version.split()[0]}. See python.org/downloads")
    make_environment()
    install("requirements.txt")
    if os.environ.get("ODDSMITH_DATABASE_URL", "").strip().startswith("postgres"):
        install("requirements-postgres.txt")
    if arguments == ["portable"]:
        install("requirements-portable.txt")
        hand_over([ROOT / "deploy/portable/build.py"])
    if arguments[:1] != ["test"]:
        hand_over([ROOT / "app.py", *arguments])
    install("requirements-dev.txt")
    if find_postgresql():
        install("requirements-postgres.txt")
    if "--quick" not in arguments and not find_chromium():
        advice = "Could not download Chromium. Install it, or set ODDSMITH_CHROMIUM to where it is."
        run_or_exit([PYTHON, "-m", "playwright", "install", "chromium"], advice)
    os.chdir(ROOT)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Each core already has a test process.
    hand_over(["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *arguments[1:]])


if __name__ == "__main__":
    main(sys.argv[1:])
