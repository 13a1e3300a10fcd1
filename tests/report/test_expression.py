import pytest

from xlregress.report.algebra.evaluation import FormulaError, Values
from xlregress.report.algebra.expression import Quantity, call, expr, join, when
from xlregress.report.algebra.formulas import formula
from xlregress.report.algebra.printing import in_symbols

a, b, c = (Quantity(name, given=value) for name, value in (("a", 8.0), ("b", 4.0), ("Σc", 2.0)))


class BySymbol:
    def to(self, variable):
        return variable.symbol


@pytest.mark.parametrize(
    ("expression", "text", "symbols", "value"),
    [
        (a - (b - c), "a-(b-Σc)", "a − (b − Σc)", 6),
        (a - b - c, "a-b-Σc", "a − b − Σc", 2),
        (a / (b * c), "a/(b*Σc)", "a / (b·Σc)", 1),
        ((a + b) ** 2 - c**2, "(a+b)^2-Σc^2", "(a + b)² − (Σc)²", 140),
        (call("SQRT", a * c) + call("SQRT", b), "SQRT(a*Σc)+SQRT(b)", "√(a·Σc) + √b", 6),
    ],
)
def test_one_expression_three_renderings(expression, text, symbols, value):
    assert formula(expression, BySymbol()) == text
    assert in_symbols(expression) == symbols
    assert Values()[expression] == value


def test_a_negative_base_is_bracketed_and_quotes_are_doubled():
    assert formula(expr(-3) ** 2, BySymbol()) == "(-3)^2"
    assert formula(join('say "', "hi", '" ', a), BySymbol()) == '"say ""hi"" "&a'


def test_evaluation_on_other_inputs():
    step = Quantity(definition=a * b)
    assert Values({a: 1.0})[step + c] == 6
    assert Values({step: 100.0})[step + c] == 102


def test_errors_spread_unless_they_are_caught_or_never_reached():
    with pytest.raises(FormulaError):
        Values()[a / (b - b) + c]
    assert Values()[call("IFERROR", a / (b - b), "none")] == "none"
    assert Values()[when(a > b, c, a / (b - b))] == 2
