"""Random tables, written in the styles that people save them in, with the numbers they mean."""

import csv
import datetime as dt
import io
import random
from decimal import Decimal
from typing import NamedTuple

import xlsxwriter

NAMES = ["Height", "Größe m²", "Cost, net", "Score (%)", "Total", "Dose mg/l", "Week no."]
LABELS = ["Ann", "Bo", "Max", "O'Neil", "Lee, J", "Zoë", "May", "N", 'Al "Big"', "Room 12", "Di"]
DATE_FORMATS = [
    *("%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d/%m/%y", "%m/%d/%y"),
    *("%y-%m-%d", "%d-%b-%y", "%d %B %Y", "%b %d, %Y", "%d/%m/%Y %H:%M", "%m/%d/%Y %I:%M %p"),
]
MONTH_FORMATS = ["%Y-%m", "%m/%Y", "%b %Y", "%b-%y", "%YM%m"]
ABOVE = [
    [],
    [["Results for 2024"]],
    [["Survey, spring 2024"], []],
    [["Exported", "2024-03-05", "14:02:11"], ["Operator", "Kim"], []],
    [["Instrument", "XR 20"], ["Run", "3", "of", "12"], ["Points", "40"]],
]
BELOW = [
    [],
    [[], ["Source: the register"]],
    [[], ["Notes"], ["1. Two scales were used"], ["2. See page 4"]],
    [[], ["Second trial"], ["Who", "Speed", "Load", "Time"], list("a123"), list("b479")],
    [[], ["slope", "0.52"], ["intercept", "3"]],
]


class Written(NamedTuple):
    content: object  # bytes, or the rows of each sheet
    names: list  # y, then each x
    columns: list  # the numbers of the complete rows


def write_workbook(path, sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "d/m/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for i, row in enumerate(rows):
                sheet.write_row(i, 0, row)


def number_style(rng, is_european, places):
    places, group = places or rng.choice([0, 1, 2, 2, 3]), rng.choice(["", "", ",", "\u00a0", "'"])
    form = rng.choice(["{}", "{}", "{}", "${}", "{} €", "{}%", " {} ", "EUR {}"])
    negative = rng.choice(["-{}", "-{}", "−{}", "({})"])
    marks = str.maketrans(".,", ",." if is_european else ".,")

    def write(value):
        figures = f"{abs(value):,.{places}f}".replace(",", group).translate(marks)
        text = form.format(figures)
        return negative.format(text.strip()) if value < 0 else text

    return places, write, Decimal(100 if "%" in form else 1)


def number_column(rng, n, is_european, places):
    """Its texts, its numbers, and the text of its total."""
    places, write, divisor = number_style(rng, is_european, places)
    size = 10 ** (rng.randint(2, 6) + places)
    low = rng.choice([size // 10, size // 10, -size // 3])
    values = [Decimal(rng.randint(low, size)).scaleb(-places) for _ in range(n)]
    return list(map(write, values)), [float(v / divisor) for v in values], write(sum(values))


def date_column(rng, n):
    form = rng.choice(DATE_FORMATS + MONTH_FORMATS)
    first = dt.datetime(rng.randint(1985, 2022), rng.randint(1, 12), rng.randint(1, 28))
    step = 31 if form in MONTH_FORMATS else rng.choice([1, 7, 40])
    moments = [first + dt.timedelta(step * i) for i in range(n)]
    if form in MONTH_FORMATS:
        moments = [moment.replace(day=1) for moment in moments]
    elif "%M" in form:
        moments = [moment + dt.timedelta(minutes=rng.randrange(1440)) for moment in moments]
    days = [(moment - dt.datetime(1899, 12, 30)) / dt.timedelta(1) for moment in moments]
    return [moment.strftime(form) for moment in moments], days, ""


def body(rng, columns, n):
    """The rows, with gaps and blank rows; and which of them are complete."""
    rows, complete = [], []
    for i in range(n):
        cells = [texts[i] for texts, _, _ in columns]
        if i > 2 and rng.random() < 0.08:
            cells[rng.randrange(len(cells))] = rng.choice(["", "NA", "n/a", "#N/A"])
        else:
            complete.append(i)
        rows += [[]] * (i > 0 and rng.random() < 0.05) + [[f"{rng.choice(LABELS)}", *cells]]
    return rows, complete


def as_file(rng, rows, separator):
    text = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    ending = rng.choice(["\n", "\r\n", "\r"])
    if rng.random() < 0.5:  # as a spreadsheet pads them
        rows = [row + [""] * (max(map(len, rows)) - len(row)) for row in rows]
    text.write(f"sep={separator}{ending}" * (rng.random() < 0.1))
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=ending).writerows(rows)
    encodings = ["utf-8", "utf-8-sig", "utf-16"] + ["cp1252"] * ("−" not in text.getvalue())
    return text.getvalue().encode(rng.choice(encodings))


def random_table(seed):
    rng = random.Random(seed)
    n, names = rng.randint(6, 25), rng.sample(NAMES, rng.randint(2, 4))
    separator = rng.choice(",,;\t|")
    is_european = separator == ";" or (separator == "\t" and rng.random() < 0.3)
    # With tabs, a file whose only sign of Europe is 1.234 is also a clean English one.
    places = [2 if is_european and separator != ";" else None] + [None] * (len(names) - 1)
    columns = [number_column(rng, n, is_european, own) for own in places]
    if rng.random() < 0.3:
        columns[-1] = date_column(rng, n)
    rows, complete = body(rng, columns, n)
    if len(complete) == n and rng.random() < 0.5:
        rows.append([rng.choice(["Total", "Sum", ""]), *(total for _, _, total in columns)])
    rows = [["Who", *names], *[["", *["(cm)"] * len(names)]] * (rng.random() < 0.2), *rows]
    if rng.random() < 0.1 and all(rows):
        rows = [list(row) for row in zip(*rows, strict=True)]
    else:
        rows = [*rng.choice(ABOVE), *rows, *rng.choice(BELOW)]
    rows = [[]] * rng.choice([0, 0, 4]) + [[""] * (2 * (seed % 4 == 0)) + row for row in rows]
    content = {"Data": rows} if rng.random() < 0.1 else as_file(rng, rows, separator)
    return Written(content, names, [[numbers[i] for i in complete] for _, numbers, _ in columns])
