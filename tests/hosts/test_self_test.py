"""The self-test workbook. No engine here can call VBA from a cell, so this takes two steps:
the add-in's VBA answers each call, and then LibreOffice works out the verdict.
"""

import re
from pathlib import Path

import openpyxl
import pytest

from tests.engines import Shown, printed
from xlregress import CellError
from xlregress.functions import REGISTRY

WORKBOOK = Path(__file__).parents[2] / "workbooks" / "self-test.xlsx"
_CALL = rf"(?:{'|'.join(REGISTRY)})\((?:[^()]|\([^()]*\))*\)"
CALL = re.compile(rf"INDEX\((?P<picked>{_CALL}),(?P<i>\d+),(?P<j>\d+)\)|(?P<whole>{_CALL})")


def in_vba(call):
    call = re.sub(r",\((Data![^()]*)\)", lambda m: f",[{m[1].replace('Data!', '')}]", call)
    return re.sub(r"(\{.*?\})", r'Evaluate("\1")', re.sub(r"Data!([\w:]+)", r"[\1]", call))


def as_constant(value):
    if isinstance(value, tuple):
        return value[0]
    return f'"{value}"' if isinstance(value, str) else repr(value)


def answer(excel, match):
    result = excel.formula(in_vba(match["picked"] or match["whole"]))
    return as_constant(result[int(match["i"]) - 1][int(match["j"]) - 1] if match["i"] else result)


@pytest.fixture
def answered(excel):
    book = openpyxl.load_workbook(WORKBOOK)
    excel.put("A1", [[CellError.NA if c == "=NA()" else c for c in r] for r in book["Data"].values])
    excel.run('Range("G2:G8").NumberFormat = "$0.00000"')
    for cell in book["Self-test"]["D"][5:]:
        cell.value = CALL.sub(lambda match: answer(excel, match), cell.value)
    return book


def test_the_verdict(answered, libreoffice, tmp_path):
    answered.save(tmp_path / "right.xlsx")
    answered["Self-test"]["D6"] = answered["Self-test"]["C6"].value * (1 + 1e-10)
    answered.save(tmp_path / "wrong.xlsx")
    paths = [tmp_path / "right.xlsx", tmp_path / "wrong.xlsx", WORKBOOK]
    right, wrong, no_addin = map(Shown, libreoffice.recalculate(paths, tmp_path / "out"))
    count = int(re.fullmatch(r"All (\d+) checks pass\.", right["verdict"])[1])
    assert wrong["verdict"].startswith(f"1 of {count} checks fail")
    assert no_addin["verdict"].startswith(f"{count} of {count} checks fail")
    assert "##" not in printed(*libreoffice.convert(paths[:1], tmp_path, "pdf"))


def test_it_covers_every_function_and_claims_nothing_unrun():
    sheet = Shown(WORKBOOK)
    assert sheet["verdict"].startswith("Not run yet")
    assert "pass" not in sheet.texts()
    assert {text.partition(",")[0] for text in sheet.texts()} >= set(REGISTRY)
