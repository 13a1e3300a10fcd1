"""A text file's heading, where it does not have one name for each value in the rows below."""

import io
import re
from itertools import islice

from xlregress.data.cells import Kind, kind
from xlregress.data.records import split

_SAMPLE_ROWS, _SAMPLE_LENGTH = 100, 100_000
_COMMENTS = re.compile(r"(?:#.*\n)+")
_NAME_BREAKS = (r" {2,}", r" +(?![(\[])")  # where names that have spaces in them may end


def mended(text: str, separator: str) -> str:
    if separator == " " and (comments := _COMMENTS.match(text)):  # the last holds the names
        text = re.sub(r"(?m)^#+ *", "", comments[0]) + text[comments.end() :]
    sample = text[:_SAMPLE_LENGTH]
    rows = list(islice(split(io.StringIO(sample), separator), _SAMPLE_ROWS))
    heading, *body = rows or [[]]
    body = [row for row in body[:-1] or body if row]  # the last may have been cut short
    if not body or Kind.NUMBER in map(kind, heading) or len(set(map(len, body))) > 1:
        return text
    if separator == " " and len(heading) > len(body[0]):
        return _with_names_quoted(text, len(body[0]))
    is_short = len(body[0]) == len(heading) + 1 and all(row[-1] for row in body)
    return f'""{separator}{text}' if is_short and _has_row_names(sample, body, separator) else text


def _with_names_quoted(text: str, count: int) -> str:
    line, _, rest = text.partition("\n")
    for pattern in _NAME_BREAKS:
        if len(names := re.split(pattern, line.strip())) == count and '"' not in line:
            return " ".join(f'"{name}"' for name in names) + f"\n{rest}"
    return text


def _has_row_names(text: str, body: list[list[str]], separator: str) -> bool:
    """As R writes them, with no heading. Otherwise it may be the last column that has none."""
    is_quoted, is_indented = re.match(r'".*"\n"', text), separator == " " and text.startswith(" ")
    if is_quoted or is_indented:
        return True
    names = [row[0] for row in body]
    is_counted = names == [str(number) for number in range(1, len(names) + 1)]
    is_worded = all(kind(row[0]) is Kind.WORDS and kind(row[-1]) is not Kind.WORDS for row in body)
    return separator != "," and (is_counted or is_worded)  # a comma may be a decimal one
