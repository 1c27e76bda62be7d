"""Opens CSV files in LibreOffice Calc, and reports what it made of each cell."""

import subprocess
from typing import NamedTuple
from xml.etree import ElementTree

TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
# Commas and semicolons separate, '"' quotes, it is UTF-8, the locale is en-US, and quoted cells are text.
FILTER = "CSV:44/59,34,76,1,,1033,true"


class Cell(NamedTuple):
    value: float | str
    formula: str | None


def open_in_calc(folder, files):
    """From each file's bytes by name, to its rows of cells by name. One launch reads them all."""
    folder.mkdir()
    for name, content in files.items():
        (folder / f"{name}.csv").write_bytes(content)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", f"--infilter={FILTER}", "--convert-to", "fods"]
    subprocess.run([*command, *(f"{name}.csv" for name in files)], cwd=folder, check=True, capture_output=True)
    return {name: _rows(folder / f"{name}.fods") for name in files}


def _rows(path):
    return [
        [_cell(cell) for cell in row for _ in range(int(cell.get(f"{TABLE}number-columns-repeated", 1)))]
        for row in ElementTree.parse(path).iter(f"{TABLE}table-row")
    ]


def _cell(cell):
    number = cell.get(f"{OFFICE}value")
    return Cell(float(number) if number else "".join(cell.itertext()).strip(), cell.get(f"{TABLE}formula"))
