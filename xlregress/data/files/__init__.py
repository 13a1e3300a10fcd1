"""Bytes to grids of cells: one for a text file, one for each sheet of a workbook."""

import glob
import io
import sys
from pathlib import Path
from typing import BinaryIO

from xlregress.data.files.text import read_text
from xlregress.data.files.workbook import is_workbook, read_workbook
from xlregress.data.grid import Grid
from xlregress.errors import DataError

STANDARD_INPUT = Path("-")
MAX_BYTES = 2 * 10**9
_BLOCK = 1 << 20


def read_grids(path: Path, sheet: str | None, encoding: str | None) -> list[Grid]:
    """The sheet that is named, or else every visible one."""
    data = _read_bytes(path)
    if is_workbook(data):
        return read_workbook(data, sheet)
    if sheet is not None:
        raise DataError("This is a text file, which has no sheets. Leave out --sheet.")
    return [read_text(data, encoding)]


def _read_bytes(path: Path) -> bytes:
    try:
        if path == STANDARD_INPUT:
            return _read_all(sys.stdin.buffer)
        _check_size(path.stat().st_size)
        with path.open("rb") as file:
            return file.read() if path.is_file() else _read_all(file)
    except FileNotFoundError:
        advice = _with_ending(path) or "Check its name and its folder."
        raise DataError(f"There is no such file. {advice}") from None
    except OSError as error:
        advice = " If it is open in Excel, close it." if isinstance(error, PermissionError) else ""
        raise DataError(f"The file cannot be read: {error.strerror}.{advice}") from None


def _with_ending(path: Path) -> str:
    """Finder and Explorer hide the endings of names."""
    found = sorted(path.parent.glob(f"{glob.escape(path.name)}.*"))
    return f'Did you mean "{found[0]}"?' if found else ""


def _read_all(stream: BinaryIO) -> bytes:
    """A pipe has no size until it ends."""
    data = io.BytesIO()
    while data.write(stream.read(_BLOCK)):
        _check_size(data.tell())
    return data.getvalue()


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise DataError(f"This is over the limit of {MAX_BYTES // 10**9} GB for a file.")
