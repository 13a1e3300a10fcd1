"""The functions as the stock xlwings add-in calls them."""

import io
import sys
from unittest import mock

import pytest

from tests.excel_stand_in import OMITTED, Range, com_error, com_server
from tests.samples import X, Y, Z, changed, column, rows
from xlregress.functions import MULTIREG, REGISTRY

y, x, z = (column(map(float, values)) for values in (Y, X, Z))


def call(name, *arguments):
    return com_server().CallUDF("xlregress.udfs", name, arguments)


@pytest.mark.parametrize("function", REGISTRY.values(), ids=REGISTRY)
def test_every_example(function):
    omitted = [OMITTED] * (len(function.arguments) - len(function.example))
    result = call(function.name, *map(Range, function.example), *omitted)
    assert result == function.call(*function.example)


def test_an_na_cell_is_a_gap():
    assert call("LSQ_INTERCEPT", Range(changed(y, 2, [com_error(2042)])), Range(x)) == 1.95


@pytest.mark.parametrize(
    ("code", "name"),
    [(2000, "#NULL!"), (2007, "#DIV/0!"), (2029, "#NAME?"), (2045, "#SPILL!"), (2050, "#CALC!")],
)
def test_any_other_error_cell_is_that_error_and_never_a_number(code, name):
    result = call("LSQ_SLOPE", Range(changed(y, 2, [com_error(code)])), Range(x))
    assert result.startswith(f"{name} Row 3 of y")


def test_array_results_and_single_cells_as_arguments():
    assert call("REG_FTEST", tuple(map(tuple, y)), tuple(map(float, X)), Range("F")) == 4.5


def test_predictors_need_not_be_adjacent():
    expected = MULTIREG(Y, rows(X, Z))
    assert call("MULTIREG", Range(y), Range(x, z)) == expected
    assert call("MULTIREG", Range([Y]), Range([X], [Z], down=True)) == expected
    assert call("MULTIREG", Range(y), Range(x, z[:4])).startswith("#N/A")


def test_tables_hold_only_what_com_can_carry():
    table = call("MULTIREG", Range([["y"], *y[:2]]), Range([["x" * 300], *x[:2]]))
    assert {type(cell) for row in table for cell in row} == {str, float}
    assert table[2][:3] == ["x" * 255, 2, "#DIV/0!"]


def test_import_functions_finds_each_signature_and_its_help():
    call("LSQ_SLOPE", Range(y), Range(x))
    module, vba = sys.modules["xlregress.udfs"], io.StringIO()
    sys.modules["xlwings.udfs"].generate_vba_wrapper("xlregress.udfs", module, vba, mock.Mock())
    assert vba.getvalue().count("End Function") == len(REGISTRY)
    assert "Function MULTIREG(y, x, Optional intercept, Optional alpha, " in vba.getvalue()
    described = module.PEARSON_R.__xlfunc__
    assert described["ret"]["doc"] == REGISTRY["PEARSON_R"].description
    assert described["args"][1]["doc"] == REGISTRY["PEARSON_R"].arguments[1].help
