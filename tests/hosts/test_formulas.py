"""Formulas, from the add-in's VBA through xlwings to the core and back."""

import datetime as dt
import math
from decimal import Decimal

import pytest
from pyopenvba.exceptions import VBARuntimeError

from tests.functions.contract import ERRORS, SAME_AS, applies, arguments, essence
from tests.hosts.vba_host import add_member, to_python
from tests.samples import X, Y, Z, column, rows
from xlregress import CellError
from xlregress.functions import MULTIREG, REG_PREDICT, REGISTRY, examples
from xlregress.hosts.excel import runtime

# One of each shape of arguments and of result.
FEW = ("PARTIAL_R", "REG_RESIDUALS", "REG_PREDICT", "LSQ_SLOPE", "MULTIREG")


def can_be_typed(*ranges):
    cells = [
        cell
        for rows in ranges
        for row in rows
        for cell in (row if isinstance(row, list) else [row])
    ]
    return not any(isinstance(cell, float) and not math.isfinite(cell) for cell in cells)


def typed(excel, *values):
    """Put each range on the sheet, and give their addresses."""
    addresses = []
    for corner, cells in zip(("A1", "K1", "U1"), values, strict=False):
        if not isinstance(cells, list):
            addresses.append(examples.typed(cells))
            continue
        cells = cells if isinstance(cells[0], list) else column(cells)
        excel.put(corner, [[as_cell(value) for value in row] for row in cells])
        addresses.append(f"[{corner}].Resize({len(cells)}, {len(cells[0])})")
    return ", ".join(addresses)


def as_cell(value):
    if isinstance(value, dt.date):
        return float((value - dt.date(1899, 12, 30)).days)
    return float(value) if type(value) in (int, Decimal) else value


@pytest.mark.parametrize("function", REGISTRY.values(), ids=REGISTRY)
def test_every_example(excel, function):
    excel.put("A1", examples.TABLE)
    given = ", ".join(examples.typed(argument, "[{}]") for argument in function.example)
    assert excel.formula(f"{function.name}({given})") == function.call(*function.example)


@pytest.mark.parametrize(
    "case", [name for name, data in SAME_AS.items() if can_be_typed(*data[:2])]
)
def test_each_rule_for_data_gives_the_clean_result(excel, case):
    y, x, clean_y, clean_x = SAME_AS[case]
    for name in (name for name in FEW if applies(name, case)):
        found = excel.formula(f"{name}({typed(excel, *arguments(name, y, x))})")
        wanted = REGISTRY[name].call(*arguments(name, clean_y, clean_x))
        assert essence(name, found) == essence(name, wanted)


@pytest.mark.parametrize("case", [name for name, data in ERRORS.items() if can_be_typed(*data[:2])])
def test_each_rule_for_data_gives_a_true_error(excel, case):
    y, x, error, reason = ERRORS[case]
    for name in FEW:
        assert excel.formula(f"{name}({typed(excel, *arguments(name, y, x))})") == (error,)
    assert reason in excel.app.evaluate("LastReason")


def test_errors_inside_a_table_are_true_errors_and_names_are_not(excel):
    table = excel.formula(f"MULTIREG({typed(excel, ['y', 1, 3], ['#NUM! rate', 2, 6])})")
    assert table[2] == ["#NUM! rate", 0.5, *[(CellError.DIV0,)] * 5]
    assert "does not exist" in excel.app.evaluate("LastReason")


def test_a_reason_gives_the_sheets_own_row(excel):
    excel.put("A10", rows(["Grade", 1, 2, "7A"], ["Hours", 3, 4, 5]))
    assert excel.formula("LSQ_SLOPE([A10:A13], [B10:B13])") == (CellError.VALUE,)
    assert excel.app.evaluate("LastReason").startswith('Row 13 of Grade holds "7A"')


def test_parts_of_a_reference_are_joined_only_if_they_line_up(excel):
    excel.put("A1", rows([*Y, 7], [*X, 9], [*Z, 8]))
    assert excel.formula("LSQ_INTERCEPT([A1:A2,A4:A5], [B1:B2,B4:B5])") == 1.95
    assert excel.formula("MULTIREG([A1:A5], [B1:B5,C2:C6])") == (CellError.NA,)


def test_blanks_that_a_calculation_made_into_zeros_are_not_fitted(excel):
    excel.put("A1", rows(Y, X))
    assert excel.formula('LSQ_SLOPE(Evaluate("A1:A9*2"), Evaluate("B1:B9*2"))') == (
        CellError.VALUE,
    )
    kept = 'Evaluate("IF(A1:A9="""","""",A1:A9*2)")'
    assert excel.formula(f'LSQ_SLOPE({kept}, Evaluate("B1:B9*2"))') == 0.6


def test_whole_columns_are_cut_short_before_they_are_sent(excel):
    excel.put("A3", rows(["y", *Y], ["x", *X], ["other", *Y], ["z", *Z]))
    expected = MULTIREG(["y", *Y], rows(["x", *X], ["z", *Z]))
    assert excel.formula("MULTIREG([A:A], [B:B,D:D])") == expected
    assert len(repr(excel.native.calls)) < 1000


def test_columns_of_sheets_that_are_used_to_different_depths_stay_in_line(excel):
    excel.put("A1", column([*Y, 9, 9]))
    excel.run("Worksheets.Add")
    excel.put("A2", column(X[1:]))
    expected = MULTIREG([*Y, 9, 9], [None, *X[1:], None, None])
    assert excel.formula('MULTIREG(Worksheets("Sheet1").[A:A], [A:A])') == expected


@pytest.mark.parametrize("x", ["[B1:B5]", "[B2:B1048576]", "[B1:F1]", "Array(1#, 2#, 3#, 4#, 5#)"])
def test_cutting_never_makes_unequal_ranges_equal(excel, x):
    excel.put("A1", rows(Y, X))
    assert excel.formula(f"LSQ_SLOPE([A:A], {x})") == (CellError.NA,)


def test_short_wide_whole_columns_are_still_columns(excel):
    excel.put("A1", [[1, 1, 2, 3, 4, 5, 6], [2, 3, 1, 2, 5, 4, 9]])
    assert excel.formula("MULTIREG([A:A], [B:D,E:G])") == (CellError.DIV0,)
    assert "at least 7 complete rows, and the data have 2" in excel.app.evaluate("LastReason")


def test_new_values_do_not_stop_whole_columns_being_cut_short(excel):
    excel.put("A1", rows(Y, X, [1, 2, 1, 2, 1], [7, 8, None, None, None]))
    found = excel.formula("REG_PREDICT([A:A], [B:B], [D:D], , , [C:C])")
    assert found == REG_PREDICT(Y, X, [7, 8], weights=[1, 2, 1, 2, 1])


def test_reg_check_explains_what_the_add_in_itself_refuses(excel):
    excel.put("A1", rows(Y, X))
    kind, words = excel.formula("REG_CHECK([A1:A5], [B1:B5,C2:C6])")[0]
    assert (kind, words[:25]) == ("Why #N/A", "The parts of a reference ")


def test_variables_in_whole_rows(excel):
    excel.put("A1", [Y, X, Y, Z])
    assert excel.formula("MULTIREG([1:1], [2:2,4:4])") == MULTIREG(Y, rows(X, Z))


def test_array_results_omitted_arguments_and_cells_as_options(excel):
    excel.put("A1", rows(Y, X, ["F", *[None] * 4]))
    assert excel.formula('REG_FTEST(Evaluate("A1:A5*2"), [B1:B5], [C1], , [C2])') == 4.5
    assert excel.formula('LSQ_INTERCEPT(Evaluate("IF(B1:B5=3,NA(),A1:A5)"), [B1:B5])') == 1.95


def test_currency_keeps_its_digits(excel):
    excel.put("A1", rows([y / 100_000 for y in Y], X))
    excel.run('Range("A1:A5").NumberFormat = "$0.00"')
    assert excel.formula("LSQ_SLOPE([A1:A5], [B1:B5])") == 6e-6


def test_nothing_in_a_workbook_changes_what_runs(excel):
    excel.run('ActiveSheet.Name = "xlwings.conf"')
    excel.put("D1", [["Interpreter_Win", "other.exe"], ["PYTHONPATH", "."]])
    assert excel.formula(f"LSQ_SLOPE({typed(excel, Y, X)})") == 0.6
    here = runtime.current()
    assert excel.native.commands == [here.command]
    assert excel.native.loaded == [f"{here.dll_folder}\\{here.dll(64).name}"]
    ((module, procedure, _),) = excel.native.calls  # no workbook is passed
    assert (module, procedure) == ("xlregress.hosts.excel.calls", "evaluate")


def test_only_registered_functions_can_be_named(excel):
    assert excel.formula('CallFunction("discard", Array(Packed(1)))') == (CellError.NAME,)


def test_a_missing_dll_is_never_searched_for(excel):
    excel.native.dll_exists = False
    assert excel.formula(f"LSQ_SLOPE({typed(excel, Y, X)})") == (CellError.NAME,)
    assert "xlregress doctor" in excel.app.evaluate("LastReason")
    assert excel.native.commands == []


def test_a_failed_start_is_not_retried_by_every_cell(excel):
    def fail(*_):
        raise OSError

    ranges, works, start = typed(excel, Y, X), excel.native.connect, dt.datetime(2030, 1, 1)
    excel.native.connect = fail
    excel.app.freeze_clock(start)
    assert {excel.formula(f"LSQ_SLOPE({ranges})") for _ in range(5)} == {(CellError.NAME,)}
    assert len(excel.native.commands) == 1
    excel.native.connect = works
    excel.app.freeze_clock(start + dt.timedelta(seconds=31))
    assert excel.formula(f"LSQ_SLOPE({ranges})") == 0.6


def test_insert_function_help_is_set_once_excel_allows_it(excel, monkeypatch):
    described, is_hidden = {}, True

    def macro_options(_, Macro, Category, Description, ArgumentDescriptions):  # noqa: N803
        if is_hidden:
            raise VBARuntimeError(1004, "Cannot edit a macro on a hidden workbook.")
        described[Macro] = (Category, Description, to_python(ArgumentDescriptions))

    add_member(monkeypatch, excel.app.application, "MacroOptions", macro_options)
    excel.run("ThisWorkbook.Workbook_Open")
    is_hidden = False
    excel.run("ThisWorkbook.Host_WorkbookActivate ActiveWorkbook")
    assert described == {
        f"'Book1'!{name}": ("Regression", f.description, tuple(a.help for a in f.arguments))
        for name, f in REGISTRY.items()
    }
