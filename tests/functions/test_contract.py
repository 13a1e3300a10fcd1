"""The rules for data, applied to every function in the registry."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.functions.contract import ERRORS, FUNCTIONS, SAME_AS, applies, arguments, essence
from tests.samples import X, Y, changed
from xlregress import CellError, DataError, functions
from xlregress.functions import REGISTRY

OPTIONS = ["intercept", "alpha", "weights", "frequencies", "robust", "baseline"]


def cases(table):
    return [(name, case) for name in FUNCTIONS for case in table if applies(name, case)]


def call(name, y, x, **options):
    return REGISTRY[name].call(*arguments(name, y, x), **options)


def having(option):
    return [name for name, f in FUNCTIONS.items() if option in (a.name for a in f.arguments)]


@pytest.mark.parametrize(("name", "case"), cases(SAME_AS))
def test_the_same_result_as_clean_data(name, case):
    y, x, clean_y, clean_x = SAME_AS[case]
    assert essence(name, call(name, y, x)) == essence(name, call(name, clean_y, clean_x))


@pytest.mark.parametrize(("name", "case"), cases(ERRORS))
def test_an_error_that_says_why(name, case):
    y, x, error, reason = ERRORS[case]
    if name == "REG_CHECK":
        words = " ".join(cell for row in call(name, y, x) for cell in row if cell)
        assert words.startswith(f"Why {error}")
        assert reason in words
        return
    with pytest.raises(DataError) as failure:
        call(name, y, x)
    assert failure.value.error is error
    if name not in ("CORR_MATRIX", "REG_COMPARE"):  # whose arguments have other names
        assert reason in failure.value.reason


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_gap_takes_its_whole_row_and_no_more(name):
    def numbers(result):
        rows = result if isinstance(result, list) else [[result]]
        return essence(name, [row for row in rows if row[0] != "Rows left out"])

    whole = arguments(name, Y, X)
    with_gap = [
        [*rows[:2], [None] * len(rows[0]), *rows[2:]] if i == 0 else rows
        for i, rows in enumerate(whole)
    ]
    with_gap[1:] = [
        [*a[:2], [9] * len(a[0]), *a[2:]] if isinstance(a, list) else a for a in whole[1:]
    ]
    assert numbers(REGISTRY[name].call(*with_gap)) == numbers(REGISTRY[name].call(*whole))


@pytest.mark.parametrize("name", sorted(set(having("frequencies")) - {"LSQ_TABLE", "REG_CHECK"}))
def test_frequencies_are_repeated_rows(name):
    counts, once = [2, 1, 3, 1, 4], arguments(name, Y, X)
    repeated = [
        [row for row, count in zip(a, counts, strict=True) for _ in range(count)]
        if isinstance(a, list)
        else a
        for a in once
    ]
    found, wanted = REGISTRY[name].call(*once, frequencies=counts), REGISTRY[name].call(*repeated)
    assert flat(found) == [
        pytest.approx(c, rel=1e-12) if type(c) is float else c for c in flat(wanted)
    ]


@pytest.mark.parametrize("option", ["weights", "frequencies"])
def test_a_negative_weight_is_refused_and_a_zero_leaves_its_row_out(option):
    for name in set(having(option)) - {"REG_CHECK"}:
        with pytest.raises(DataError, match=f"Row 2 of {option} .* cannot be negative"):
            call(name, Y, X, **{option: [1, -1, 1, 1, 1]})
        zero, gap = (call(name, Y, X, **{option: changed([2] * 5, 0, w)}) for w in (0, None))
        assert zero == gap


def flat(result):
    return [cell for row in result for cell in row] if isinstance(result, list) else [result]


@pytest.mark.parametrize("function", REGISTRY.values(), ids=REGISTRY)
def test_the_example_runs_and_the_help_fits_insert_function(function):
    result = function.call(*function.example)
    assert isinstance(result, float) or len(set(map(len, result))) == 1
    helps = (function.description, *(a.help for a in function.arguments))
    assert all(0 < len(text) <= 255 for text in helps)
    own = [a.name for a in function.arguments if a.name in OPTIONS]
    assert own == sorted(own, key=OPTIONS.index)
    assert function.name in functions.__all__


_NUMBERS = st.sampled_from([0.0, 1.0, 1.0, 2.0, -3.5, 0.1, 1 / 3, 1e-200, 1e200, 1.7e308, 1e15 + 1])
_CELLS = st.one_of(_NUMBERS, _NUMBERS, _NUMBERS, st.sampled_from([None, "A", "B", "", True, "7"]))


@settings(max_examples=120)
@given(st.data())
def test_any_cells_give_cells_or_a_reason(data):
    n = data.draw(st.integers(1, 7))
    pools = [_NUMBERS, st.sampled_from([0.0, 1.0]), st.sampled_from("AAB"), _CELLS]
    y, x, z, w = (
        [
            [cell]
            for cell in data.draw(st.lists(data.draw(st.sampled_from(own)), min_size=n, max_size=n))
        ]
        for own in (pools[:2], pools, pools, pools[:2])
    )
    both = [a + b for a, b in zip(x, z, strict=True)]
    values = {"y": y, "x": data.draw(st.sampled_from([x, both])), "controls": z, "x_small": x}
    values |= {"x_large": both, "name": "p", "contrast": "Intercept", "degree": 2.0}
    values["new_x"] = values["x"][0]
    chosen = {"weights": w, "frequencies": w, "robust": True, "intercept": False}
    options = data.draw(st.sets(st.sampled_from(sorted(chosen)), max_size=2))
    values |= {option: chosen[option] for option in options}
    for function in FUNCTIONS.values():
        try:
            result = function.call(*(values.get(a.name) for a in function.arguments))
        except DataError:
            continue
        for cell in flat(result):
            assert type(cell) in (str, CellError) or (type(cell) is float and math.isfinite(cell))
