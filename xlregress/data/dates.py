"""Dates and times, as objects or as text, and Excel's serial days."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

MARCH_1900 = 61  # the serial day from which Excel, VBA and the calendar agree
DOUBTFUL_YEARS = range(30, 50)  # versions of Excel disagree on the century of these
_DAY = timedelta(days=1)
_DAY_ZERO = datetime(1899, 12, 30)

_MONTHS = (  # in English, German, French, Spanish, Italian, Portuguese and Dutch
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février febrero febbraio fevereiro februari",
    "march märz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro",
)
_MONTH_NUMBERS = {
    name[:length]: month
    for month, names in enumerate(_MONTHS, start=1)
    for name in names.split()
    for length in (3, 4, None)
    if name[:length] != "jui"
}
_PARTS = {
    "YYYY": r"(?P<year>(?:1[5-9]|2[01])\d\d)",
    "YY": r"(?P<year>(?:1[5-9]|2[01])\d\d|\d\d)",
    "MM": r"(?P<month>\d\d?)",
    "DD": r"(?P<day>\d\d?)",
    "NAME": r"(?P<name>[^\W\d_]{3,10})\.?",
    "QQ": r"q(?P<quarter>[1-4])",
}
_FORMS = [
    re.compile(re.sub("[A-Z]{2,}", lambda part: _PARTS[part[0]], form))
    for form in (
        r"DD(?P<any_order>[-/.]) ?MM(?P=any_order) ?YY\.?",
        r"YYYY[-/.] ?MM[-/.] ?DD\.?",
        r"YYYY年MM月(?:DD日)?",
        r"YYYY(?:[-/](?=\d\d)| ?m)MM",
        r"MM[-/]YYYY",
        r"YYYY[- ]?QQ",
        r"QQ[-/ ]YYYY",
        r"DD(?:st|nd|rd|th|\.)?[-/ ]?(?:of |de )?NAME[-/ ,]*(?:de )?YY",
        r"NAME[- ]DD(?:st|nd|rd|th)?(?:, ?|[- ])YY",
        r"NAME[-/ ,']+YY",
        r"YYYY[-/ ]NAME(?:[-/ ]DD)?",
    )
]
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:.*)?")
_TIME = r"(\d{1,4}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?\s?(?:([ap])\.?m\.?)?"
_CLOCK = re.compile(_TIME)
_CLOSING_TIME = re.compile(rf"[ t]{_TIME}(?: (?:gmt|utc)([-+]\d\d?)?)?$")
_ODS_DURATION = re.compile(r"pt(\d{1,6})h(\d\d)m(\d\d(?:\.\d+)?)s()")
_LONGEST_DATE = 60


def as_written(day: float) -> str:
    """A serial day as year-month-day, with its time if it has one."""
    moment = _DAY_ZERO + timedelta(seconds=round((day + (1 <= day < MARCH_1900)) * 86400))
    return moment.isoformat(" ").removesuffix(" 00:00:00")


class Order(StrEnum):
    """How to read a date that is written in figures, such as 03/01/24."""

    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"
    YEAR_FIRST = "year-first"


class Written(NamedTuple):
    """A date as text gives it. If its order is open, the fields are as if the day came first."""

    year: int
    month: int
    day: int | None
    open_mark: str = ""  # what stands between the figures, if their order is open

    def ordered(self, order: Order) -> "Written":
        if not self.open_mark or self.day is None or order is Order.DAY_FIRST:
            return self
        if order is Order.MONTH_FIRST:
            return Written(self.year, self.day, self.month)
        return Written(self.day, self.month, self.year)

    def under(self, order: Order) -> datetime | None:
        year, month, day, _ = self.ordered(order)
        century = 0 if year >= 100 else 2000 if year < DOUBTFUL_YEARS.stop else 1900
        with suppress(ValueError):
            return datetime(century + year, month, 1 if day is None else day)
        return None


def as_date(cell: object) -> datetime | None:
    """A date that needs no help from its column: an object, or text in the ISO form."""
    if _ISO_DATE.fullmatch(text := str(cell).strip()):
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    return None


def written_date(cell: object) -> tuple[Written, timedelta] | None:
    """Any other text that has the form of a date, and its time of day."""
    if not isinstance(cell, str) or len(cell) > _LONGEST_DATE:
        return None
    text, since_midnight = cell.strip().lower(), timedelta()
    if ":" in text and (clock := _CLOSING_TIME.search(text)):
        *parts, zone = clock.groups()
        text, since_midnight = text[: clock.start()], _duration(*parts)
        if since_midnight > _DAY:
            return None
        since_midnight -= timedelta(hours=int(zone)) if zone else timedelta()
    return (written, since_midnight) if (written := _parse_day(text)) else None


def is_date(cell: object) -> bool:
    return bool(as_date(cell) or written_date(cell))


@lru_cache(maxsize=4096)
def _parse_day(text: str) -> Written | None:
    text = _WEEKDAY.sub("", " ".join(text.split()).rstrip(","))
    match = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    if not match:
        return None
    parts = match.groupdict()
    if "name" in parts:
        if not (month := _MONTH_NUMBERS.get(parts["name"], 0)):
            return None
    else:
        month = 3 * int(parts["quarter"]) - 2 if "quarter" in parts else int(parts["month"])
    day = int(parts["day"]) if parts.get("day") else None
    return Written(int(parts["year"]), month, day, parts.get("any_order", ""))


def as_days(cell: object) -> float | None:
    """A date, a time or a duration, where that does not depend on the rest of its column."""
    if moment := as_date(cell):
        return serial_day(moment)
    if isinstance(cell, time):
        cell = datetime.combine(date.min, cell, None) - datetime.min
    elif isinstance(cell, str):
        text = cell.strip().lower()
        clock = _CLOCK.fullmatch(text) or _ODS_DURATION.fullmatch(text)
        if clock and (clock[3] or clock[4]):  # 22:30 may be hours or minutes
            cell = _duration(*clock.groups())
    return cell / _DAY if isinstance(cell, timedelta) else None


@lru_cache(maxsize=4096)
def _duration(hours: str, minutes: str, seconds: str | None, half: str | None) -> timedelta:
    hour = int(hours) % 12 + 12 * (half == "p") if half else int(hours)
    return timedelta(0, 3600 * hour + 60 * int(minutes) + float(seconds or 0))


def serial_day(moment: datetime) -> float:
    if moment.tzinfo:
        moment = moment.astimezone(UTC).replace(tzinfo=None)
    days = (moment - _DAY_ZERO) / _DAY
    # Excel counts a 29 February 1900, which shifts the two months before it.
    return days - 1 if 2 <= days < MARCH_1900 else days
