"""Where the portable program starts. It imports Oddsmith late, so that even a failed import can be read."""

import gc
import multiprocessing
import os
import sys
import tempfile
import traceback
import webbrowser
from pathlib import Path

import click


def main() -> None:
    _keep_libraries_to_ourselves()
    if len(sys.argv) > 1:
        _run(double_clicked=False)
        return
    try:
        _run(double_clicked=True)
    except click.Abort:
        sys.exit(1)
    except click.ClickException as refusal:
        refusal.show()
        _fail_in_users_language(refusal.message)
    except SystemExit as stop:
        if stop.code:
            _fail_in_users_language(None)
    except Exception:
        traceback.print_exc()
        _fail_readably(traceback.format_exc())


def _run(double_clicked: bool) -> None:
    gc.disable()  # Importing makes no garbage, and looking for some slows the launch.
    import app
    from server.runtime.about import COMMAND

    gc.freeze()
    gc.enable()
    multiprocessing.freeze_support()  # A spawned worker is this program too, and goes no further.
    app.main(prog_name=COMMAND, standalone_mode=not double_clicked)


def _keep_libraries_to_ourselves() -> None:
    """PyInstaller puts our folder first on the library path, and a browser that inherited that could fail to start."""
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # So a spawned worker sets the path up for itself.
    if sys.platform == "win32":
        import ctypes

        os.add_dll_directory(str(Path(__file__).parent))
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    elif sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original


def _fail_in_users_language(problem: str | None) -> None:
    from server.cli.lifetime import PRESS_A_KEY, STOPPED_BY_A_FAULT
    from server.web.languages import shown

    _fail_readably(problem or shown(STOPPED_BY_A_FAULT), shown(PRESS_A_KEY))


def _fail_readably(problem: str, prompt: str | None = None) -> None:
    """Windows closes a program's window when it ends, and a Linux file manager gives it none."""
    if sys.stdout.isatty():
        click.pause(prompt)
    else:
        note = Path(tempfile.mkdtemp(prefix="oddsmith-"), "problem.txt")
        note.write_text(problem, encoding="utf-8-sig")
        webbrowser.open(note.as_uri())
    sys.exit(1)


if __name__ == "__main__":
    main()
