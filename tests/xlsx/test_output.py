import errno
import sys

import openpyxl
import pytest

from tests.samples import X, Y, Z
from xlregress import OutputError, write_report
from xlregress.xlsx import rows


@pytest.fixture
def report(tmp_path):
    write_report(Y, X, tmp_path / "report.xlsx")
    return tmp_path / "report.xlsx"


def test_our_own_untouched_report_is_replaced(report):
    before = report.read_bytes()
    write_report(Y, X, report, predict=[4])
    assert report.read_bytes() != before


def resave(path):
    openpyxl.load_workbook(path).save(path)


@pytest.mark.parametrize(
    ("touch", "x"),
    [(resave, X), (lambda path: path.write_text("notes"), X), (lambda path: None, Z)],
    ids=["saved since", "not a workbook", "other data"],
)
def test_anything_else_is_replaced_only_by_force(report, touch, x):
    touch(report)
    before = report.read_bytes()
    with pytest.raises(OutputError, match="force=True"):
        write_report(Y, x, report)
    assert report.read_bytes() == before
    write_report(Y, x, report, force=True)
    assert report.read_bytes() != before


@pytest.mark.parametrize(
    ("accident", "outcome"),
    [
        (OSError(errno.ENOSPC, "No space left"), OutputError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_failure_midway_leaves_the_old_file_and_no_other(report, accident, outcome, monkeypatch):
    def fail(*_):
        yield "<sheetData>"
        raise accident

    before = report.read_bytes()
    monkeypatch.setattr(rows, "sheet_data", fail)
    with pytest.raises(outcome):
        write_report(Y, X, report)
    assert (list(report.parent.iterdir()), report.read_bytes()) == ([report], before)


def test_permissions_are_kept(report):
    report.chmod(0o600)
    before = report.stat().st_mode
    write_report(Y, X, report)
    assert report.stat().st_mode == before
    assert sys.platform == "win32" or before & 0o077 == 0


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("a.csv", "must end in .xlsx"),
        ("none/a.xlsx", "no folder"),
        ("a" * 300 + ".xlsx", "a.xlsx: "),
    ],
)
def test_a_bad_destination_is_explained(tmp_path, name, reason):
    with pytest.raises(OutputError, match=reason):
        write_report(Y, X, tmp_path / name)
    assert list(tmp_path.iterdir()) == []
