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
    try:
        _run()
    except SystemExit as stop:
        if stop.code and _was_double_clicked():
            _keep_refusal_readable(stop)
        raise
    except Exception:
        if not _was_double_clicked():
            raise
        traceback.print_exc()
        _keep_readable(traceback.format_exc())
        sys.exit(1)


def _run() -> None:
    gc.disable()  # Importing makes no garbage, and looking for some slows the launch.
    import app
    from server.runtime.about import COMMAND

    gc.freeze()
    gc.enable()
    multiprocessing.freeze_support()  # A spawned worker is this program too, and goes no further.
    app.main(prog_name=COMMAND)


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


def _was_double_clicked() -> bool:
    return len(sys.argv) == 1


def _keep_refusal_readable(stop: SystemExit) -> None:
    from server.cli.lifetime import PRESS_A_KEY, STOPPED_BY_A_FAULT
    from server.web.languages import shown

    refusal = stop.__context__
    problem = refusal.message if isinstance(refusal, click.ClickException) else STOPPED_BY_A_FAULT
    _keep_readable(shown(problem), shown(PRESS_A_KEY))


def _keep_readable(problem: str, prompt: str | None = None) -> None:
    """Windows closes a program's window when it ends, and a Linux file manager gives it none."""
    if sys.stdout.isatty():
        click.pause(prompt)
        return
    with tempfile.NamedTemporaryFile(
        "w", encoding="utf-8-sig", prefix="oddsmith-", suffix=".txt", delete=False
    ) as note:
        note.write(problem)
    webbrowser.open(Path(note.name).as_uri())


if __name__ == "__main__":
    main()
