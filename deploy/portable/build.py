"""Builds the portable Oddsmith for this system, as a zip in dist/. `python3 run.py portable` runs it."""

import os
import platform
import runpy
import shutil
import stat
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = ROOT / "build"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
LICENCE_NAMES = ("LICEN", "COPYING", "NOTICE")


def main() -> None:
    places = ["--distpath", str(WORK), "--workpath", str(WORK / "cache")]
    pyinstaller = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *places]
    if subprocess.call([*pyinstaller, str(HERE / "oddsmith.spec")]):
        sys.exit("PyInstaller could not build Oddsmith. Its reason is above.")
    folder = WORK / "Oddsmith"
    shutil.copy(HERE / "read-me.txt", folder / "Read me.txt")
    packed = {Path(line) for line in (WORK / "packed.txt").read_text(encoding="utf-8").splitlines()}
    (folder / "Licences.txt").write_text(licences(packed), encoding="utf-8")
    version = runpy.run_path(str(ROOT / "server/runtime/about.py"))["VERSION"]
    archive = ROOT / "dist" / f"Oddsmith-{version}-{SYSTEM}-{platform.machine().lower()}.zip"
    zip_folder(folder, archive)
    print(f"Built {archive} ({archive.stat().st_size / 1e6:.1f} MB)")


def licences(packed: set[Path]) -> str:
    """Ours, and that of everything that one of the `packed` files comes from."""
    found = {("Oddsmith", ROOT / "LICENSE"): None} | dict.fromkeys(
        [*python_licences(), *package_licences(packed), *debian_licences(packed)]
    )
    return "\n\n".join(
        f"{'=' * 79}\n{name}\n{'=' * 79}\n\n{file.read_text(encoding='utf-8', errors='replace')}"
        for name, file in found
    )


def python_licences() -> Iterator[tuple[str, Path]]:
    for folder in (sys.base_prefix, sysconfig.get_path("stdlib")):
        for file in Path(folder).glob("LICENSE*.txt"):
            yield f"Python {platform.python_version()}", file
    yield "Libraries that come with Python, and htmx", HERE / "notices.txt"


def package_licences(packed: set[Path]) -> Iterator[tuple[str, Path]]:
    for package in sorted(distributions(), key=lambda package: package.name.lower()):
        files = [Path(file.locate()) for file in package.files or ()]
        if packed.intersection(files):
            for file in files:
                if file.name.upper().startswith(LICENCE_NAMES) and ".dist-info" in str(file):
                    yield f"{package.name} {package.version}", file


def debian_licences(packed: set[Path]) -> Iterator[tuple[str, Path]]:
    """On Linux, PyInstaller takes some libraries from the system."""
    if sys.platform == "linux" and shutil.which("dpkg-query"):
        libraries = [
            f"*/{path.name}" for path in packed if path.match("lib*.so*") and "site-packages" not in path.parts
        ]
        owners = subprocess.run(["dpkg-query", "--search", *libraries], capture_output=True, text=True).stdout
        for name in sorted({line.partition(":")[0] for line in owners.splitlines()}):
            if (file := Path("/usr/share/doc", name, "copyright")).exists():
                yield name, file


def zip_folder(folder: Path, archive: Path) -> None:
    """Links stay links: copies would double numpy's libraries, and break the signatures on macOS."""
    archive.parent.mkdir(exist_ok=True)
    with ZipFile(archive, "w", ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder.parent).as_posix()
            if path.is_symlink():
                link = ZipInfo(name)
                link.external_attr = (stat.S_IFLNK | 0o777) << 16
                zipped.writestr(link, os.readlink(path))
            else:
                zipped.write(path, name)


if __name__ == "__main__":
    main()
