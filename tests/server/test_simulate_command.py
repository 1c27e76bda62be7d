import json

import pytest
from click.testing import CliRunner

from app import main


def run(line):
    return CliRunner().invoke(main, ["simulate", *line.split()])


def test_json_has_the_estimates_beside_the_exact_worths():
    result = json.loads(run("booth --strategy cutoff-0.5 --seat 2 --rounds 50,000 --seed 3 --json").stdout)
    assert (result["rounds"], result["strategies"]) == (50_000, ["equilibrium", "cutoff-0.5"])
    assert result["exact"][1] == pytest.approx(0.4956947683)
    assert result["means"] == pytest.approx(result["exact"], abs=0.01)


def test_the_table_is_readable():
    assert "$5.2747" in run("dice --rounds 100").stdout


@pytest.mark.parametrize(
    ("line", "message"), [("pot --rounds 5", "10 to 1,000,000"), ("pot --strategy x", "--strategy")]
)
def test_bad_flags_name_the_fix(line, message):
    result = run(line)
    assert (result.exit_code, message in result.stderr) == (2, True)
