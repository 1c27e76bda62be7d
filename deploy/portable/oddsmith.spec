# What PyInstaller puts in the portable folder. build.py runs it, and PyInstaller supplies the names in capitals.

from pathlib import Path

from babel.core import get_global
from PyInstaller.utils.hooks import collect_data_files

ROOT = Path(SPECPATH).parents[1]
MIGRATIONS = ROOT / "server/storage/migrations"
# Libraries mention these, but Oddsmith never reaches them.
UNUSED = [
    *("_curses", "readline", "tkinter", "setuptools", "pkg_resources", "pygments", "yaml"),
    *("psycopg", "psycopg_binary", "greenlet", "pytest", "_pytest", "hypothesis", "mypy"),
    *("alembic.testing", "sqlalchemy.testing", "numpy.f2py", "numpy.testing"),
]


def files_in(*folders):
    found = (path for folder in folders for path in (ROOT / folder).rglob("*"))
    return [path for path in found if path.is_file() and "__pycache__" not in path.parts]


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def languages():
    """Those that we speak, and those that their locales inherit from."""
    spoken = {"root", "en", *(path.stem.partition("-")[0] for path in ROOT.glob("server/web/locales/*.po"))}
    parents = get_global("parent_exceptions")
    return spoken | {parents[language] for language in spoken if language in parents}


def is_needed(name):
    """Babel has 30 MB of locales."""
    path = Path(name)
    return path.parent.name != "locale-data" or path.suffix != ".dat" or path.stem.partition("_")[0] in LANGUAGES


LANGUAGES = languages()
sources = files_in("engine", "server", "static", "templates")
# Alembic reads the migrations as files.
data = [path for path in sources if path.suffix != ".py" or MIGRATIONS in path.parents]

analysis = Analysis(
    [str(Path(SPECPATH, "start.py"))],
    pathex=[str(ROOT)],
    datas=[
        *((str(path), str(path.parent.relative_to(ROOT))) for path in data),
        *collect_data_files("js_lib_htmx", includes=["**/htmx.min.js"]),
        *collect_data_files("confusable_homoglyphs"),
    ],
    hiddenimports=[
        "isal.igzip_lib",  # Only isal's C code imports it.
        "js_lib_htmx",
        "tzdata",
        *(module_name(path) for path in sources if path.suffix == ".py"),
    ],
    excludes=UNUSED,
)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="Oddsmith", upx=False)
COLLECT(
    program,
    analysis.binaries,
    [entry for entry in analysis.datas if is_needed(entry[0])],
    name="Oddsmith",
    upx=False,
)

# For the licences.
packed = [source for _, source, _ in (*analysis.pure, *analysis.binaries, *analysis.scripts)]
Path(DISTPATH, "packed.txt").write_text("\n".join(packed), encoding="utf-8")
