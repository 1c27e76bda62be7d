"""Whatever the README and the docs point to exists: pages, headings, pictures, paths and modules."""

import re

import pytest

from tests.support.server import ROOT

README = ROOT / "README.md"
PAGES = [README, *sorted(ROOT.glob("docs/*.md"))]
TEACHING = sorted(ROOT.glob("docs/teaching/*.md"))
FOLDERS = ("engine", "server", "templates", "static", "tests", "benchmarks", "deploy", "docs", ".ci")
PATH = re.compile(rf"(?<![\w/.-])(?:{'|'.join(map(re.escape, FOLDERS))})/[\w./-]*")
# What a reader is told to make.
YET_TO_BE_MADE = re.compile(r"KEY|GAME|NNNN|^(engine|templates)/hilo")

every_page = pytest.mark.parametrize("page", [*PAGES, *TEACHING], ids=lambda page: page.name)


def read(page):
    return page.read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"```.*?```", "", read(page), flags=re.DOTALL)


def links(page):
    """Each relative link, as its file and the heading that it names, if any."""
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        path, _, heading = link.partition("#")
        yield (page.parent / path).resolve() if path else page, heading


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_every_link_leads_somewhere(page):
    dead = [
        (path, heading)
        for path, heading in links(page)
        if not path.exists() or (heading and heading not in anchors(path))
    ]
    assert dead == []


@every_page
def test_every_named_path_exists(page):
    paths = {path.rstrip(".") for path in PATH.findall(read(page)) if not YET_TO_BE_MADE.search(path)}
    assert [path for path in paths if not (ROOT / path).exists()] == []


@every_page
def test_every_module_to_run_exists(page):
    modules = re.findall(r"-m ((?:benchmarks|tests)[\w.]+)", read(page))
    assert [module for module in modules if not (ROOT / f"{module.replace('.', '/')}.py").exists()] == []


def test_the_readme_lists_every_page():
    assert set(PAGES) - {path for path, _ in links(README)} == {README}


def test_the_teachers_guide_lists_its_pages():
    assert set(TEACHING) <= {path for path, _ in links(ROOT / "docs/teaching.md")}


def test_every_picture_is_shown():
    assert set(ROOT.glob("docs/images/*")) <= {path for page in (*PAGES, *TEACHING) for path, _ in links(page)}


def test_the_map_has_every_folder_of_the_source():
    folders = {
        f"`{path.parent.name}/`" for path in ROOT.glob("*/*/__init__.py") if path.parts[-3] in ("engine", "server")
    }
    assert {folder for folder in folders if folder not in read(ROOT / "docs/architecture.md")} == set()
