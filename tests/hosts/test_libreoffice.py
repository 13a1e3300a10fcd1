"""The extension, installed by an ordinary user, with formulas typed into a real Calc."""

import os
import signal
import tempfile
import time

import pytest

from tests.functions.contract import ERRORS, FUNCTIONS, SAME_AS, applies, arguments, essence
from tests.hosts.calc import Calc, needs_uno
from tests.hosts.test_formulas import as_cell, can_be_typed
from tests.hosts.user import User
from tests.samples import X, Y, Z, changed, column, rows
from xlregress import CellError
from xlregress.functions import LSQ_SLOPE, MULTIREG, REG_PREDICT, REG_RESIDUALS, REGISTRY, examples

_ERROR_FORMULAS = {CellError.NA: "=NA()", CellError.REF: '=INDIRECT("?")', CellError.DIV0: "=1/0"}


@pytest.fixture(scope="module")
def user():
    needs_uno()
    with tempfile.TemporaryDirectory(prefix="xlregress é ") as home:
        user = User(home)
        assert user.xlregress("install")[0] == 0
        yield user


def shown(result):
    table = result if isinstance(result, list) else [[result]]
    return [[[str(c)] if type(c) is CellError else c for c in row] for row in table]


def enter(calc, name, values):
    """Put each range on an empty sheet, and type the formula beyond them."""
    calc.clear()
    texts = []
    for letter, cells in zip("AKU", values, strict=False):
        if not isinstance(cells, list):
            texts.append(examples.typed(cells))
            continue
        calc.put(f"{letter}1", [[_typed(cell) for cell in row] for row in cells])
        texts.append(f"{letter}1:{chr(ord(letter) + len(cells[0]) - 1)}{len(cells)}")
    return calc.type("AE1", f"={name}({';'.join(texts)})", True)


def _typed(cell):
    if isinstance(cell, bool):
        return f"={cell}()"
    return _ERROR_FORMULAS[cell] if type(cell) is CellError else as_cell(cell)


class TestInCalc:
    @pytest.fixture(scope="class")
    @classmethod
    def running(cls, user):
        with Calc(user) as calc:
            yield calc

    @pytest.fixture
    def calc(self, running):
        running.clear()
        return running

    @pytest.mark.parametrize("extension", ["ods", "xlsx"])
    def test_every_example_is_typed_edited_saved_and_opened_again(self, calc, user, extension):
        calc.put("A1", examples.TABLE)
        places = {name: f"H{1 + 40 * i}" for i, name in enumerate(REGISTRY)}
        for name, function in REGISTRY.items():
            text = f"={name}({';'.join(map(examples.typed, function.example))})"
            assert calc.type(places[name], text, True) == shown(function.call(*function.example))

        def check(absences):
            def edited(cells):
                return [
                    [
                        absences if c == 9 and cells[0][j] == "Absences" else c
                        for j, c in enumerate(row)
                    ]
                    for row in cells
                ]

            calc.type("B5", str(absences))
            for name in set(REGISTRY) - {"REG_CHECK"}:  # whose height changes
                given = (edited(a) if isinstance(a, list) else a for a in REGISTRY[name].example)
                assert calc.read(places[name]) == shown(REGISTRY[name].call(*given)), name

        check(10.5)
        url = (user.home / f"saved.{extension}").as_uri()
        calc.save(url)
        calc.open(url)
        check(8.25)

    @pytest.mark.parametrize("case", [n for n, data in SAME_AS.items() if can_be_typed(*data[:2])])
    def test_each_rule_for_data_gives_the_clean_result(self, calc, case):
        y, x, clean_y, clean_x = SAME_AS[case]
        for name in (name for name in FUNCTIONS if applies(name, case)):
            wanted = shown(REGISTRY[name].call(*arguments(name, clean_y, clean_x)))
            found = enter(calc, name, arguments(name, y, x))
            assert essence(name, found) == essence(name, wanted), name

    @pytest.mark.parametrize("case", [n for n, data in ERRORS.items() if can_be_typed(*data[:2])])
    def test_each_rule_for_data_gives_a_true_error(self, calc, case):
        y, x, error, _ = ERRORS[case]
        for name in (name for name in FUNCTIONS if applies(name, case)):
            wanted = f"Why {error}" if name == "REG_CHECK" else [error]
            assert enter(calc, name, arguments(name, y, x))[0][0] == wanted, name

    def test_errors_inside_a_table_are_true_errors_and_names_are_not(self, calc):
        table = enter(calc, "MULTIREG", [column(["y", 1, 3]), column(["#NUM! rate", 2, 6])])
        assert table[2] == ["#NUM! rate", 0.5, *[["#DIV/0!"]] * 5]

    def test_whole_columns_with_options_left_empty(self, calc):
        table = [["y", *Y], ["x", *X], ["z", *Z], ["w", 1, 2, 1, 2, 3]]
        calc.put("A3", rows(*table))
        y, x, z, w = table
        wanted = MULTIREG(y, rows(x, z), None, 0.1, w)
        assert calc.type("G1", "=MULTIREG(A:A;B:C;;0.1;D:D)", True) == wanted
        assert calc.type("P1", "=REG_RESIDUALS(A:A;B:B)", True)[2:] == REG_RESIDUALS(y, x)
        assert calc.type("W1", "=REG_PREDICT(A:A;B:B;C4:C5)", True) == REG_PREDICT(y, x, [1, 3])
        assert calc.type("G20", "=LSQ_SLOPE(A:A;B1:B8)") == [[["#N/A"]]]

    def test_a_reason_gives_the_sheets_own_row(self, calc):
        calc.put("A10", rows(["Grade", 1, 2, "7A"], ["Hours", 3, 4, 5]))
        assert calc.type("D1", "=REG_CHECK(A10:A13;B10:B13)", True)[0][1].startswith("Row 13 of")

    def test_a_link_to_an_empty_cell_is_a_gap_and_one_to_a_zero_is_not(self, calc):
        y, x = [2, None, 5, 0, 5, None, None], [0, 2, 3, 4, 5, None, None]
        calc.add_sheet("My data")
        calc.put("A1", rows(y, x))
        calc.put("C1", [[f"=A{i}", f"=$B${i}", f"=$'My data'.A{i}"] for i in range(1, 8)])
        assert calc.type("G1", "=LSQ_SLOPE(C1:C7;D1:D7)") == [[LSQ_SLOPE(y, x)]]
        assert calc.type("G2", "=LSQ_SLOPE(E1:E7;D1:D7)") == [[["#DIV/0!"]]]
        across = "=LSQ_SLOPE($Sheet1.A1:$'My data'.A7;$Sheet1.B1:$'My data'.B7)"
        assert calc.type("G3", across) == [[["#VALUE!"]]]

    def test_one_formula_can_feed_another(self, calc):
        calc.put("A1", rows(Y, X))
        calc.type("H1", "=LSQ_SLOPE(C1:C5;B1:B5)")
        calc.type("C1", "=REG_RESIDUALS(A1:A5;B1:B5)", True)
        calc.type("A1", "3")
        calc.recalculate()
        assert calc.read("H1") == [[pytest.approx(LSQ_SLOPE(changed(Y, 0, 3), X))]]

    def test_the_function_wizard_has_the_registrys_help(self, calc):
        wizard = calc.wizard()
        for name, function in REGISTRY.items():
            description, parameters = wizard[name]
            assert description == function.description
            assert [p[:2] for p in parameters] == [[a.name, a.help] for a in function.arguments]

    @pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP])
    def test_a_worker_that_dies_or_hangs_is_replaced(self, calc, user, blow):
        calc.put("A1", rows(Y * 4000, X * 4000))  # more than a pipe holds
        assert calc.type("D1", "=LSQ_SLOPE(A:A;B:B)") == [[0.6]]
        (old,) = user.workers()
        os.kill(old, blow)
        assert calc.type("D2", "=LSQ_INTERCEPT(A:A;B:B)") == [[2.2]]
        (new,) = user.workers()
        assert new != old


@pytest.mark.parametrize("crashes", [False, True])
def test_no_worker_outlives_calc(user, crashes):
    with Calc(user) as calc:
        assert enter(calc, "LSQ_SLOPE", [column(Y), column(X)]) == [[0.6]]
        assert user.workers()
        for process in user.processes("soffice.bin") * crashes:
            os.kill(process, signal.SIGKILL)
    for _ in range(100):
        time.sleep(0.1 * len(user.workers()))
    assert not user.workers()


def test_doctor_and_uninstall(user):
    status, text = user.xlregress("doctor")
    assert (status, "A trial formula gave the right answer" in text) == (0, True)
    assert user.xlregress("uninstall") == (0, "Removed the extension.\n")
    assert user.xlregress("uninstall") == (0, "It was not installed.\n")
    status, text = user.xlregress("doctor")
    assert (status, "The extension is not installed" in text) == (1, True)
