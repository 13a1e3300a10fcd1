"""A text file as a grid: its encoding, its separator, and where its rows start."""

import csv
import io
import locale
import math
import re
import sys
from collections.abc import Iterator
from itertools import accumulate, islice

import numpy as np

from xlregress.data.cells import Kind, kind, quoted
from xlregress.data.files.heading_line import mended
from xlregress.data.grid import Grid
from xlregress.data.records import Records, lines_of, split
from xlregress.errors import DataError
from xlregress.stats.arrays import Integers

MAX_ROWS = 10_000_000
MAX_ROW_BYTES = 1_000_000
_SEPARATORS = "\t;|\uff0c, "  # a tie goes to the one least likely to be part of a number
_BLOCK = 1 << 18
_SAMPLE_ROWS = 100
_SAMPLE_LENGTH = 100_000
_DECLARED = re.compile(r'"?sep=([^\w"\n])', re.IGNORECASE)
_MARKUP = re.compile(r"\s*(<(!doctype|html|\?xml|table|meta|style)|%PDF|\{\\rtf)", re.IGNORECASE)
_PACKED = (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a")
_SHIFTED = "The heading is one name short, so the first column is taken to name the rows."
_UNREADABLE = (
    'This is not a workbook or readable text. Save it as "CSV UTF-8" or xlsx, '
    "or name its encoding with --encoding."
)


def read_text(data: bytes, encoding: str | None) -> Grid:
    if data.startswith(_PACKED):
        raise DataError("This file is compressed. Unpack it first.")
    _check_length(data)
    text = _decode_as(data, encoding) if encoding else _decode(data)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    sample = text[:_SAMPLE_LENGTH]
    if 20 * sample.rstrip("\0").count("\0") > len(sample):  # a picture, or UTF-16 with no mark
        raise DataError(_UNREADABLE)
    if _MARKUP.match(sample):
        raise DataError(
            "This is a web page or a document, whatever its name says. "
            "Put its table in a spreadsheet, and save that as xlsx."
        )
    try:
        declared = _DECLARED.match(sample)
        separator = declared[1] if declared else max(_SEPARATORS, key=lambda s: _merit(sample, s))
        utf8 = mended(text.rstrip("\0\x1a"), separator).encode(errors="replace")
        rows = Records(utf8, _row_bounds(utf8, separator), separator)
        is_shifted = utf8.startswith(b'""') and not sample.startswith('""')
        return Grid(rows, separator=separator, remark=_SHIFTED if is_shifted else "")
    except csv.Error:
        raise DataError("This does not read as CSV. Look for an unclosed quotation mark.") from None


def _check_length(data: bytes) -> None:
    ends = _places(data, "\n" if b"\n" in data else "\r")
    if any(count > MAX_ROWS for count in accumulate(map(len, ends))):
        raise DataError(f"This is over the limit of {MAX_ROWS:,} rows.")


def _places(data: bytes, character: str) -> Iterator[Integers]:
    codes = np.frombuffer(data, np.uint8)
    for start in range(0, len(codes), _BLOCK):
        yield np.flatnonzero(codes[start : start + _BLOCK] == ord(character)) + start


def _code_page() -> str:
    """The machine's own, in which Excel saves CSV."""
    return locale.getencoding() if sys.platform == "win32" else "cp1252"


def _decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", _code_page()], threshold=math.inf)
    # Tables are full of signs, which the library's ranking takes for a wrong encoding.
    match = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if match is None:
        raise DataError(_UNREADABLE)
    return str(match)


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(_code_page() if encoding.lower() == "ansi" else encoding).removeprefix(
            "\ufeff"
        )
    except LookupError:
        advice = "Some that exist are utf-8, utf-16, cp1252, cp1251, shift_jis and mac_roman."
        raise DataError(f"There is no encoding called {quoted(encoding)}. {advice}") from None
    except ValueError:
        advice = "Name another with --encoding, or leave that out."
        raise DataError(f"This is not saved in the encoding {quoted(encoding)}. {advice}") from None


def _merit(text: str, separator: str) -> tuple[int, int, int]:
    """How many of the first rows would hold two numbers; then numbers, less the likes of 5;2; then,
    for a table of words, how many would be split at all.
    """
    pairs = balance = splits = 0
    for row in islice(split(io.StringIO(text), separator), _SAMPLE_ROWS):
        kinds = [kind(cell) for cell in row[:50] if re.search(r"\d", cell)]
        # Spaces also stand within cells, as in "5 Jan 2024,55 kg" and "1 200;3 400".
        if separator != " " or not any(re.search(r"[\t;|]|,\D|,$", cell) for cell in row):
            pairs += kinds.count(Kind.NUMBER) >= 2
        balance += kinds.count(Kind.NUMBER) - kinds.count(Kind.WORDS)
        splits += len(row) > 1
    if pairs:
        return pairs, balance, 0
    return (0, balance, splits) if separator != " " and separator in text else (-1, 0, 0)


def _row_bounds(data: bytes, separator: str) -> Integers:
    last = np.full(int(data[-1:] not in b"\n"), len(data) - 1)  # a last line may have no end
    bounds = np.concatenate([[-1], *_places(data, "\n"), last])
    bounds += 1
    if (lengths := np.diff(bounds)).max(initial=0) > MAX_ROW_BYTES:
        row = lengths.argmax() + 1
        raise DataError(f"Row {row} is over the limit of {MAX_ROW_BYTES:,} characters.")
    last_quoted = int(np.searchsorted(bounds, data.rfind(b'"'), side="right"))
    continued = _continued_lines(data, separator, last_quoted)
    return np.delete(bounds, continued) if continued else bounds


def _continued_lines(data: bytes, separator: str, last_quoted: int) -> list[int]:
    """The lines that start within a cell, such as a heading that was typed with Alt+Enter."""
    continued: list[int] = []
    reader, line = split(lines_of(data, 0, len(data)), separator), 0
    for number, row in enumerate(reader, start=1):
        if reader.line_num > line + 1:
            # A stray quotation mark swallows the rows after it, where they would be lost.
            if any(_merit(cell, separator)[0] > 0 for cell in row if "\n" in cell):
                raise DataError(f"Row {number} opens a quotation mark and does not close it.")
            continued += range(line + 1, reader.line_num)
        if (line := reader.line_num) >= last_quoted:
            break
    return continued
