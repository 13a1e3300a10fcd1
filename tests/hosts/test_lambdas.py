"""The LAMBDA workbook gives the core's value or an error, and never another number."""

import json
import re
import subprocess
import zipfile

import ironcalc
import numpy as np
import openpyxl
import pytest
from openpyxl.utils import get_column_letter
from xlsxwriter.worksheet import Worksheet

from tests.functions.contract import ERRORS, SAME_AS
from tests.hosts.lambda_engines import WORKBOOK, IronCalc, PyOpenVBA
from tests.hosts.test_formulas import as_cell, can_be_typed
from tests.samples import ABSENCES, GRADE, HOURS, X, Y, Z, changed, column, rows
from xlregress import CellError, DataError
from xlregress.functions import REGISTRY, examples
from xlregress.hosts.lambdas.formulas import BODIES

_rng = np.random.default_rng(7)
_WIDE = _rng.normal(50, 9, (40, 6)).round(2)
_PLANE = rows(ABSENCES, HOURS)

CLEAN = {
    "the examples' data": (examples.GRADE, examples.ABSENCES),
    "no headings": (Y, X),
    "blank rows": (
        [None, "Mark", None, 2, 4, "", 5, 4, 5, None],
        [None, "Day", None, 1, 2, 9, 3, 4, 5, None],
    ),
    "a gap at the top": (changed(Y, 0, None), X),
    "variables in rows": ([["y", *Y]], [["x", *X]]),
    "a perfect fit": ([0.3, 0.5, 0.7, 0.9, 1.1], [0.1, 0.2, 0.3, 0.4, 0.5]),
    "dates": ([10, 12, 15, 16], [45292, 45323, 45352, 45383]),
    "counting from 0": ([0, 1.9, 4.1, 6.2, 8], [0, 1, 2, 3, 4]),
    "halving": ([1.6, 0.79, 0.41, 0.2, 0.11, 0.05, 0.025], [64, 32, 16, 8, 4, 2, 1]),
    "times": (Y, [45292 + x / 144 for x in X]),
    "a perfect fit on years": ([x / 10 for x in X], [2000 + x for x in X]),
    "sodium": (["Na", *Y], ["2024 dose", *X]),
    **{
        f"heights {i}": tuple(_rng.normal((70, 170), 8, (15, 2)).round().T.tolist())
        for i in range(8)
    },
    "five predictors": (_WIDE[:, 0].tolist(), _WIDE[:, 1:].tolist()),
}
IRONCALC_BLURS = ("a perfect fit on years", IronCalc)  # its LINEST loses digits, and is caught
UNCLEAN = {name: case[:2] for name, case in (SAME_AS | ERRORS).items() if can_be_typed(*case[:2])}
UNCLEAN |= {
    "a first row of numbers as text": (changed(Y, 0, "2"), changed(X, 0, "1")),
    "a first row of truths": (changed(Y, 0, "TRUE"), changed(X, 0, "false")),
    "totals first": ([511, *GRADE], [57, *ABSENCES]),
    "totals and means": ([*GRADE, 511, 73], [*ABSENCES, 57, 8.14]),
    "means and spreads": ([*GRADE, 73, 16.78293], [*ABSENCES, 8.142857, 4.375255]),
    "rounded means and spreads": ([*GRADE, None, 73, 16.8], [*ABSENCES, None, 8.1, 4.4]),
    "totals of two rows": ([10.37, 25.11, 35.48], [13.21, 21.77, 34.98]),
    "a first row with decimal commas": (["82,5", *GRADE], ["6,5", *ABSENCES]),
    "a first row with true minus signs": (["−4", *GRADE], ["−3", *ABSENCES]),
    "years and their squares": ([5, 7, 10, 14, 21, 25], [[t, t * t] for t in range(2015, 2021)]),
    "a total and a mean in one row": ([*GRADE, 73], [*ABSENCES, 57]),
    "totals with a slip": ([*GRADE, 501], [*ABSENCES, 57]),
    "totals over a gap": ([*changed(GRADE, 1, None), None, 425], [*ABSENCES, None, 57]),
    "constant y": ([0.1] * 5, X),
    "constant decimals in x": (Y, [0.1] * 5),
    "two rows": ([1, 3], [2, 6]),
    "a large offset": (Y, [x + 1e9 for x in X]),
    "decimals on a large offset": (Y, [(17e9 + x) / 10 for x in X]),
    "nearly perfect": ([1, 2, 3, 4, 5.000000000001], X),
    "collinear": (Y, rows(X, [2 * x for x in X])),
    "collinear in decimals": (GRADE, [[a / 10, h / 10, (a + h) / 10] for a, h in _PLANE]),
    "categories": (Y, list("AABBB")),
    "several y": (rows(Y, Z), X),
}


@pytest.fixture(params=[IronCalc, PyOpenVBA])
def engine(request):
    return request.param()


def results(engine, name, y, x, *options):
    """The LAMBDA's and the core's, with None for an error."""
    cells, texts = {}, []
    y, x = (own if isinstance(own[0], list) else column(own) for own in (y, x))
    for left, own in ((1, y), (20, x)):
        cells |= {
            (i + 1, left + j): as_cell(c)
            for i, row in enumerate(own)
            for j, c in enumerate(row)
            if c is not None
        }
        texts.append(
            f"{get_column_letter(left)}1:{get_column_letter(left + len(own[0]) - 1)}{len(own)}"
        )
    texts += ["" if o is None else f'"{o}"' if isinstance(o, str) else str(o) for o in options]
    found = engine.calculate(cells, f"={name}({','.join(texts)})")
    try:
        wanted = REGISTRY[name].call(y, x, *options)
    except DataError:
        wanted = None
    is_error = len(found) == len(found[0]) == 1 and isinstance(found[0][0], tuple)
    return None if is_error else found, [[wanted]] if isinstance(wanted, float) else wanted


def close_to(table):
    return [
        [
            pytest.approx(c, rel=1e-8, abs=1e-13)
            if type(c) is float
            else (c,)
            if type(c) is CellError
            else c
            for c in row
        ]
        for row in table
    ]


@pytest.mark.parametrize("case", CLEAN)
def test_clean_data_give_the_cores_result(engine, case):
    for name in BODIES:
        found, wanted = results(engine, name, *CLEAN[case])
        if found is None and (case == "times" or (case, type(engine)) == IRONCALC_BLURS):
            assert name in ("REG_FTEST", "MULTIREG")
            continue
        assert found == (wanted and close_to(wanted)), name


@pytest.mark.parametrize("case", UNCLEAN)
def test_anything_else_gives_that_or_an_error(engine, case):
    for name in BODIES:
        found, wanted = results(engine, name, *UNCLEAN[case])
        assert found is None or found == (wanted and close_to(wanted)), name


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("MULTIREG", [False]),
        ("MULTIREG", [None, 0.01]),
        ("MULTIREG", [None, 0.95]),
        ("MULTIREG", [0.05]),
        ("REG_FTEST", ["p"]),
        ("REG_FTEST", ["Critical F", False, 0.1]),
        ("REG_FTEST", ["df2"]),
        ("REG_FTEST", ["t"]),
    ],
)
def test_options(engine, name, options):
    found, wanted = results(engine, name, GRADE, _PLANE, *options)
    assert found == (wanted and close_to(wanted))


def test_an_option_that_it_lacks_is_never_passed_over(engine):
    assert results(engine, "MULTIREG", Y, X, None, None, None, None, True)[0] is None
    cells = {(i + 1, j + 1): c for i, row in enumerate(rows(Y, X, Z)) for j, c in enumerate(row)}
    assert engine.calculate(cells, "=LSQ_SLOPE(A1:A5,B1:B5,C1:C5)") == [[("#N/A",)]]


def test_every_prefix_is_the_one_that_another_writer_gives():
    sheet = Worksheet()
    sheet.use_future_functions = True
    for name, entry in openpyxl.load_workbook(WORKBOOK).defined_names.items():
        text = re.sub(r'"[^"]*"|#[A-Z/0]+[!A]', '""', entry.attr_text)
        bare = re.sub(r"_xl(fn|ws)\.", "", text)
        assert sheet._prepare_formula(bare) == text, name
        assert not re.search(r"(?<![\w.])[a-z]", text), name
        declared = re.match(r"_xlfn\.LAMBDA\(((?:_xl(?:pm|op)\.\w+,)+)", text)[1]
        assert "_xlop" not in text.partition(declared)[2]
        if name in REGISTRY:
            kinds = (
                f"_xl{'op' if a.optional else 'pm'}.{a.name}," for a in REGISTRY[name].arguments
            )
            assert declared == "".join(kinds)
        # The Name Manager edits no longer formula, and holds no longer comment.
        assert len(re.sub(r"_xl\w\w\.", "", entry.attr_text)) <= 2084
        assert len(entry.comment) <= 255


def test_its_examples_recalculate_to_what_they_hold():
    model = ironcalc.load_from_xlsx(str(WORKBOOK), "en", "UTC", "en")
    model.update_cell_with_number(0, 7, 1, 0)
    model.evaluate()
    model.update_cell_with_number(0, 7, 1, examples.GRADE[1][0])
    model.evaluate()
    held = list(openpyxl.load_workbook(WORKBOOK, data_only=True).active.values)
    found = [
        [model.get_cell_value(0, i + 1, j + 1) or None for j in range(7)] for i in range(len(held))
    ]
    assert found == close_to([[cell or None for cell in row] for row in held])


def test_its_examples_spill_and_the_file_is_valid(ooxml_validator):
    with zipfile.ZipFile(WORKBOOK) as archive:
        sheet = archive.read("xl/worksheets/sheet1.xml").decode()
        assert b'fDynamic="1"' in archive.read("xl/metadata.xml")
    assert re.findall(r'cm="1"[^>]*><f t="array" ref="[^"]+">(\w+)', sheet) == list(BODIES)
    result = subprocess.run([ooxml_validator, WORKBOOK], capture_output=True, check=False)
    assert json.loads(result.stdout)["errors"] == []
