"""A plan of reports."""

import datetime as dt
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from xlregress.batch.names import check_template
from xlregress.batch.settings import (
    NUMBER,
    TEXT,
    TEXTS,
    WHOLE,
    YES_OR_NO,
    check_keys,
    check_version,
    listed,
    load,
    within,
)
from xlregress.data.dates import Order
from xlregress.data.models import Model
from xlregress.data.numerals import Mark
from xlregress.data.request import Request
from xlregress.errors import PlanError
from xlregress.report.from_file import Settings
from xlregress.report.options import DEFAULT_ALPHA, Method, Notation, course_from, one_of
from xlregress.stats import MAX_DEGREE

VERSION = 1

_TOP_KEYS = {
    "version": WHOLE,
    "output": TEXT,
    "summary": TEXT,
    "defaults": ("a table that starts with [defaults]", (dict,)),
    "report": ("tables that each start with [[report]], in double brackets", (list,)),
}
_REPORT_KEYS = {
    **dict.fromkeys(("data", "x", "include", "missing", "baseline"), TEXTS),
    **dict.fromkeys(("name", "by", "y", "sheet", "range", "encoding", "decimal", "dates"), TEXT),
    **dict.fromkeys(("method", "notation", "curve"), TEXT),
    **dict.fromkeys(("all_rows", "intercept"), YES_OR_NO),
    "degree": WHOLE,
    "alpha": NUMBER,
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
    with within(str(path)):
        return _plan(path, load(path))


def _plan(path: Path, tables: Mapping[str, Any]) -> Plan:
    check_version(tables, VERSION)
    if misplaced := [key for key in tables if key in _REPORT_KEYS and key not in _TOP_KEYS]:
        raise PlanError(f"{misplaced[0]} must come under [defaults] or under [[report]].")
    check_keys(tables, _TOP_KEYS, _OTHER_WORDS)
    reports = tables.get("report", [])
    if not reports or not all(isinstance(report, dict) for report in reports):
        raise PlanError(
            'There is nothing to build. Add [[report]], and under it data = "marks.csv".'
        )
    defaults = tables.get("defaults", {})
    with within("[defaults]"):
        check_keys(defaults, _REPORT_KEYS, _OTHER_WORDS)
        _request(defaults), _settings(defaults)
    entries = [_entry(i, defaults | own) for i, own in enumerate(reports, start=1)]
    output = path.parent / tables.get("output", "reports")
    return Plan(path, output, output / _with_suffix(tables.get("summary", "summary")), entries)


def _entry(number: int, table: Mapping[str, Any]) -> Entry:
    with within(f"[[report]] number {number}"):
        check_keys(table, _REPORT_KEYS, _OTHER_WORDS)
        if not table.get("data"):
            raise PlanError('It needs data, such as data = "marks.csv" or data = "marks/*.csv".')
        name = table.get("name", "{file}-{group}" if table.get("by") else "{file}-report")
        check_template(name, has_groups=bool(table.get("by")))
        return Entry(listed(table["data"]), _with_suffix(name), _request(table), _settings(table))


def _request(table: Mapping[str, Any]) -> Request:
    return Request(
        Path(),
        table.get("y"),
        listed(table.get("x", [])),
        table.get("sheet"),
        table.get("range"),
        table.get("encoding"),
        one_of(Mark, "decimal", table["decimal"]) if "decimal" in table else None,
        one_of(Order, "dates", table["dates"]) if "dates" in table else None,
        table.get("all_rows", False),
        table.get("by") or None,
        listed(table.get("missing", [])),
        listed(table.get("baseline", [])),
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
    return Settings(model, listed(table.get("predict", [])), course)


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


def _with_suffix(name: str) -> str:
    return name if name.lower().endswith(".xlsx") else f"{name}.xlsx"
