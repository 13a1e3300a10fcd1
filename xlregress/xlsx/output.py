"""Put a workbook on disk whole or not at all, and never over anyone's work."""

import hashlib
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from xlregress.errors import OutputError
from xlregress.xlsx import package
from xlregress.xlsx.model import Book

_SIGNATURE = b"xlregress "


def check_destination(path: Path, source: str, *, force: bool) -> None:
    """Refuse to replace a file, unless we wrote it from this source and it is untouched since."""
    if path.suffix.lower() != ".xlsx":
        raise OutputError(f"{path}: The name of a workbook must end in .xlsx.")
    if os.path.isdir(path):  # noqa: PTH112, since Path.is_dir raises for a name that is too long
        raise OutputError(f"{path}: This is a folder. Give a name for the workbook.")
    if os.path.lexists(path) and not force and _is_open(path):
        raise OutputError(
            f"{path}: This is open in Excel or another spreadsheet. Close it and try again. "
            "If it is not open, add --force."
        )
    if os.path.lexists(path) and not force and not _is_ours(path, source):
        raise OutputError(
            f"{path}: This file already exists, and may hold work that would be lost. "
            "Choose another name, or replace it with --force."
        )


def save(book: Book, path: Path, source: str, *, force: bool = False) -> None:
    """`source` is any text that tells this workbook's input from others."""
    check_destination(path, source, force=force)
    with writing(path) as file, package.Archive(file) as archive:
        package.write(book, archive)
        archive.comment = _marker(archive, source)


@contextmanager
def writing(
    path: Path, if_locked: str = "If it is open in Excel, close it."
) -> Iterator[IO[bytes]]:
    """A file that appears whole or not at all."""
    try:
        with _draft_of(path) as draft, draft.open("xb") as file:
            yield file
    except FileNotFoundError:
        raise OutputError(f"{path}: There is no folder {path.parent}. Create it first.") from None
    except PermissionError:
        may_be_locked = os.path.lexists(path) and os.access(path.parent, os.W_OK)
        advice = if_locked if may_be_locked else "Its folder is read-only. Choose another."
        raise OutputError(f"{path}: This cannot be written. {advice}") from None
    except OSError as error:
        raise OutputError(f"{path}: This cannot be written: {error.strerror}.") from None


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    """A new name beside the file, which takes the file's place if all goes well."""
    target = path.resolve()
    draft = target.with_name(f".xlregress-{os.urandom(6).hex()}.tmp")
    try:
        yield draft
        if target.exists():
            draft.chmod(target.stat().st_mode)  # a private file stays private
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _marker(archive: zipfile.ZipFile, source: str) -> bytes:
    """A zip comment. No spreadsheet keeps it on saving, and it gives away no path."""
    contents = [(part.filename, part.CRC) for part in archive.infolist()]
    return _SIGNATURE + hashlib.sha256(ascii((source, contents)).encode()).hexdigest().encode()


def make_folder(folder: Path, *, private: bool = False) -> None:
    try:
        folder.mkdir(0o700 if private else 0o777, parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError(f"{folder}: This folder cannot be made: {error.strerror}.") from None


def discard(path: Path, source: str) -> None:
    """Delete a workbook, if we wrote it from this source and it is untouched since."""
    if _is_ours(path, source):
        with suppress(OSError):
            path.unlink()


def is_any_report(path: Path) -> bool:
    """Whether we wrote it, from whatever source."""
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment.startswith(_SIGNATURE)
    except (OSError, zipfile.BadZipFile):
        return False


def _is_open(path: Path) -> bool:
    """Excel and LibreOffice each keep a hidden file beside an open one. A crash leaves it there."""
    locks = (f"~${path.name}", f".~lock.{path.name}#")
    return any(os.path.lexists(path.with_name(lock)) for lock in locks)


def _is_ours(path: Path, source: str) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == _marker(archive, source)
    except (OSError, zipfile.BadZipFile):
        return False
