import re

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.data.styles import random_table
from xlregress import DataError

SEEDS = range(600)
WORDS = ["", "1", "2", "3.5", "4,5", "x", "y", "NA", "Total", "Mean", '"', "-", "$", "1e999", "\0"]
WORDS += ["1/2/24", "31.1.2024", "Jan-05", "Date", "202401", "5%", "#", "\n"]


def test_any_style_gives_the_clean_result_or_names_the_option_that_settles_it(read):
    refused = 0
    for seed in SEEDS:
        content, (y, *x), columns = random_table(seed)
        try:
            data = read(content, y=y, x=x)
        except DataError as failure:
            assert re.search("--decimal|--dates", failure.reason), seed  # noqa: PT017
            refused += 1
        else:
            assert [data.y.tolist(), *data.x.tolist()] == columns, seed
    assert refused < len(SEEDS) / 10


@settings(max_examples=600, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.builds(bytes.__add__, st.sampled_from([b"", b"PK\3\4", b"\xd0\xcf\x11\xe0"]), st.binary())
    | st.builds(
        lambda rows, separator: "\n".join(map(separator.join, rows)),
        st.lists(st.lists(st.sampled_from(WORDS), max_size=4), max_size=8),
        st.sampled_from(",;\t "),
    ),
    st.sampled_from([{}, {"y": "y", "x": ["x"]}, {"y": "B", "x": ["A"]}, {"cell_range": "B2:D9"}]),
)
def test_any_bytes_give_finite_numbers_or_a_message(read, content, choices):
    try:
        data = read(content, **choices)
    except DataError as failure:
        assert failure.reason.endswith(".")  # noqa: PT017
    else:
        assert (abs(data.y) < 1e9).all()
        assert data.x.shape[1] == len(data.y) > 0
