"""A plan file, checked: each mistake is named, with the table that it is in."""

import datetime as dt
import difflib
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from xlregress.batch.names import check_template
from xlregress.data.cells import quoted
from xlregress.data.dates import Order
from xlregress.data.models import Model
from xlregress.data.numerals import Mark
from xlregress.data.request import Request
from xlregress.errors import DataError, PlanError
from xlregress.report.from_file import Settings
from xlregress.report.options import DEFAULT_ALPHA, Method, Notation, course_from, one_of
from xlregress.stats import MAX_DEGREE

VERSION = 1
_MAX_BYTES = 10**7

_TEXT = ("text in quotation marks", (str,))
_TEXTS = ("text in quotation marks, or a list of texts", (str, list))
_YES_OR_NO = ("true or false", (bool,))
_TOP_KEYS = {
    "version": ("a whole number", (int,)),
    "output": _TEXT,
    "summary": _TEXT,
    "defaults": ("a table that starts with [defaults]", (dict,)),
    "report": ("tables that each start with [[report]], in double brackets", (list,)),
}
_REPORT_KEYS = {
    **dict.fromkeys(("data", "x", "include", "missing", "baseline"), _TEXTS),
    **dict.fromkeys(("name", "by", "y", "sheet", "range", "encoding", "decimal", "dates"), _TEXT),
    **dict.fromkeys(("method", "notation", "curve"), _TEXT),
    **dict.fromkeys(("all_rows", "intercept"), _YES_OR_NO),
    "degree": ("a whole number", (int,)),
    "alpha": ("a number", (float, int)),
    "predict": ("a value or a list", (list, float, int, str, dt.date, dt.datetime)),
}
_OTHER_WORDS = {
    "no_intercept": "intercept",
    "group": "by",
    "group_by": "by",
    "file": "data",
    "files": "data",
    "output": "name",
}


@dataclass(frozen=True)
class Entry:
    """One [[report]] table."""

    patterns: Sequence[str]
    name: str  # of each workbook, with {file} and {group} in it
    request: Request  # but for its path
    settings: Settings


@dataclass(frozen=True)
class Plan:
    path: Path
    output: Path
    summary: Path
    entries: Sequence[Entry]


def read_plan(path: Path) -> Plan:
    with _within(str(path)):
        return _plan(path, _load(path))


def _load(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES)
        # Notepad may begin a file with a byte order mark.
        return tomllib.loads(data.decode("utf-8-sig"))
    except FileNotFoundError:
        raise PlanError("There is no such file. Check its name and its folder.") from None
    except OSError as error:
        raise PlanError(f"The file cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise PlanError("A plan must be a text file, saved as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise PlanError(
            f"This is not valid TOML: {error}. Text goes in straight quotation marks, and a path "
            'has forward slashes, as in data = "marks/*.csv".'
        ) from None


def _plan(path: Path, tables: Mapping[str, Any]) -> Plan:
    version = tables.get("version")
    if type(version) is int and version > VERSION:
        raise PlanError(
            f"This is a version {version} plan. Upgrade xlregress, which reads version {VERSION}."
        )
    if type(version) is not int or version != VERSION:
        raise PlanError(f"A plan must start with the line version = {VERSION}.")
    if misplaced := [key for key in tables if key in _REPORT_KEYS and key not in _TOP_KEYS]:
        raise PlanError(f"{misplaced[0]} must come under [defaults] or under [[report]].")
    _check_keys(tables, _TOP_KEYS)
    reports = tables.get("report", [])
    if not reports or not all(isinstance(report, dict) for report in reports):
        raise PlanError(
            'There is nothing to build. Add [[report]], and under it data = "marks.csv".'
        )
    defaults = tables.get("defaults", {})
    with _within("[defaults]"):
        _check_keys(defaults, _REPORT_KEYS)
        _request(defaults), _settings(defaults)
    entries = [_entry(i, defaults | own) for i, own in enumerate(reports, start=1)]
    output = path.parent / tables.get("output", "reports")
    return Plan(path, output, output / _with_suffix(tables.get("summary", "summary")), entries)


def _check_keys(
    table: Mapping[str, Any], known: Mapping[str, tuple[str, tuple[type, ...]]]
) -> None:
    for key, value in table.items():
        if key not in known:
            plain = key.lower().replace("-", "_")
            guesses = difflib.get_close_matches(_OTHER_WORDS.get(plain, plain), known, n=1)
            hint = f" Did you mean {guesses[0]}?" if guesses else ""
            raise PlanError(
                f"There is no setting {quoted(key)}.{hint} "
                f"The settings are {', '.join(sorted(known))}."
            )
        words, types = known[key]
        is_mixed = known[key] is _TEXTS and not all(type(text) is str for text in _listed(value))
        if type(value) not in types or is_mixed:
            raise PlanError(f"{key} must be {words}, not {quoted(value)}.")


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except (PlanError, DataError) as error:
        raise PlanError(f"{place}: {error.reason}") from None


def _entry(number: int, table: Mapping[str, Any]) -> Entry:
    with _within(f"[[report]] number {number}"):
        _check_keys(table, _REPORT_KEYS)
        if not table.get("data"):
            raise PlanError('It needs data, such as data = "marks.csv" or data = "marks/*.csv".')
        name = table.get("name", "{file}-{group}" if table.get("by") else "{file}-report")
        check_template(name, has_groups=bool(table.get("by")))
        return Entry(_listed(table["data"]), _with_suffix(name), _request(table), _settings(table))


def _request(table: Mapping[str, Any]) -> Request:
    return Request(
        Path(),
        table.get("y"),
        _listed(table.get("x", [])),
        table.get("sheet"),
        table.get("range"),
        table.get("encoding"),
        one_of(Mark, "decimal", table["decimal"]) if "decimal" in table else None,
        one_of(Order, "dates", table["dates"]) if "dates" in table else None,
        table.get("all_rows", False),
        table.get("by") or None,
        _listed(table.get("missing", [])),
        _listed(table.get("baseline", [])),
    )


def _settings(table: Mapping[str, Any]) -> Settings:
    if not 1 <= (degree := table.get("degree", 1)) <= MAX_DEGREE:
        raise PlanError(f"degree must be from 1 to {MAX_DEGREE}, not {degree}.")
    model = Model(table.get("intercept", True), degree, curve=table.get("curve"))
    course = course_from(
        table.get("method", Method.SUMS),
        table.get("notation", Notation.A_BX),
        table.get("alpha", DEFAULT_ALPHA),
        table.get("include", ()),
    )
    return Settings(model, _listed(table.get("predict", [])), course)


def in_plan_words(advice: str) -> str:
    """A message's options as a plan writes them: --range A1:C8 becomes range = "A1:C8"."""

    def setting(option: re.Match[str]) -> str:
        key = option[1].replace("-", "_")
        if key not in _REPORT_KEYS:
            return option[0]
        if option[2]:
            return f'{key} = "{option[2]}"'
        return "all_rows = true" if key == "all_rows" else f"{key} in the plan"

    values = r"[A-Z]+\d+:[A-Z]+\d+|point|comma|\w+-first|-?\d+(?:\.\d+)?"
    return re.sub(rf"(?<= )--([a-z-]+)(?:[ =]({values}))?", setting, advice)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _with_suffix(name: str) -> str:
    return name if name.lower().endswith(".xlsx") else f"{name}.xlsx"
