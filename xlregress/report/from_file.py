"""A report of data that came from a file, whether one command asks for it or a plan does."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from xlregress.data import DataSet
from xlregress.data.files import STANDARD_INPUT
from xlregress.data.models import Model
from xlregress.data.points import from_options
from xlregress.data.source import Source
from xlregress.errors import OutputError
from xlregress.report.options import Course, Options
from xlregress.report.workbook import build_report
from xlregress.report.working.symbols import SYMBOLS
from xlregress.stats import Fit, summary
from xlregress.xlsx.output import check_destination, save


@dataclass(frozen=True)
class Settings:
    model: Model = field(default_factory=Model)
    predict: Sequence[Any] = ()
    course: Course = field(default_factory=Course)


@dataclass(frozen=True)
class Extract:
    """What a report needs of a file, or of one group in it, without the file's other cells."""

    data: DataSet
    path: Path
    sheet: str | None
    labels: tuple[str, list[str]] | None
    has_decimal_commas: bool
    group: str = ""  # such as "Class = 3B"

    @classmethod
    def of(cls, source: Source, path: Path, group: str = "") -> "Extract":
        sheet, labels = source.table.grid.sheet, source.row_labels()
        return cls(source.data, path, sheet, labels, source.has_decimal_commas, group)

    @property
    def credit(self) -> str:
        name = "standard input" if self.path == STANDARD_INPUT else self.path.name
        parts = (name, self.sheet and f'sheet "{self.sheet}"', self.group and f"where {self.group}")
        return f"Data from {', '.join(filter(None, parts))}."

    def origin(self, output: Path) -> str:
        """What tells a report of this from one of other data, and stays when both are moved."""
        if self.path == STANDARD_INPUT:
            return self.data.fingerprint()
        return f"{seen_from(output, self.path)} {self.sheet}{self.group}"


def write(
    extract: Extract, settings: Settings, output: Path, *, force: bool, predict_as: str
) -> Fit:
    """`predict_as` is what a message should call that setting."""
    with suppress(OSError):
        if output.samefile(extract.path):
            raise OutputError(f"{output}: This is the data file. Give the report another name.")
    check_destination(output, extract.origin(output), force=force)
    data, (label_name, labels) = extract.data, extract.labels or ("", None)
    fit = settings.model.fit(data)
    points = from_options(
        data, predict_as, settings.predict, decimal_commas=extract.has_decimal_commas
    )
    book = build_report(
        data, fit, Options(extract.credit, labels, label_name, points, settings.course)
    )
    save(book, output, extract.origin(output), force=force)
    return fit


def equation(fit: Fit, settings: Settings) -> str:
    """In the course's notation."""
    symbols = SYMBOLS[settings.course.notation]
    if fit.curve:
        return fit.curve.equation(symbols.fitted)
    return summary.equation(fit, symbols.fitted, slope_first=symbols.slope_first)


def seen_from(output: Path, path: Path) -> str:
    path = path.resolve()
    with suppress(ValueError):  # on Windows, they may be on different drives
        path = Path(os.path.relpath(path, output.resolve().parent))
    return path.as_posix()
