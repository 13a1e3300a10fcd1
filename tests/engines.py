"""Real spreadsheet programs, made to recalculate every formula."""

import math
import re
import shutil
import subprocess
import warnings
from datetime import datetime, timedelta

import openpyxl
import pytest
from openpyxl.utils import escape

# Without this setting LibreOffice trusts the cached values, and the comparison could not fail.
ALWAYS_RECALCULATE = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Calc/Formula/Load">
<prop oor:name="OOXMLRecalcMode" oor:op="fuse"><value>0</value></prop></item>
</oor:items>"""


EDIT = """<script:module xmlns:script="http://openoffice.org/2000/script"
 script:name="Module1" script:language="StarBasic">
Sub Main
    Dim format(0) As New com.sun.star.beans.PropertyValue
    format(0).Name = "FilterName" : format(0).Value = "Calc MS Excel 2007 XML"
    book = StarDesktop.loadComponentFromURL("{source}", "_blank", 0, Array())
    sheet = book.Sheets(0)
    {basic}
    book.storeToURL("{saved}", format())
    book.close(True)
    StarDesktop.terminate()
End Sub</script:module>"""


BEHIND = ("Checks", "Matrices", "Data as given")


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def run(*command):
    subprocess.run(list(map(str, command)), check=True, capture_output=True, timeout=180)


class LibreOffice:
    def __init__(self, profile):
        (profile / "user").mkdir()
        (profile / "user" / "registrymodifications.xcu").write_text(ALWAYS_RECALCULATE)
        self.command = (
            program("soffice"),
            f"-env:UserInstallation={profile.as_uri()}",
            "--headless",
        )
        self.macro = profile / "user" / "basic" / "Standard" / "Module1.xba"
        run(*self.command, "--terminate_after_init")

    def convert(self, paths, folder, extension):
        run(*self.command, "--convert-to", extension, "--outdir", folder, *paths)
        return [folder / f"{path.stem}.{extension}" for path in paths]

    def recalculate(self, paths, folder):
        return self.convert(paths, folder, "xlsx")

    def edit(self, path, basic, folder):
        """Run Basic statements on `sheet`, the first one, and save the result."""
        saved = folder / path.name
        self.macro.write_text(EDIT.format(source=path.as_uri(), basic=basic, saved=saved.as_uri()))
        run(*self.command, "macro:///Standard.Module1.Main")
        return saved


class Gnumeric:
    def __init__(self):
        self.program = program("ssconvert")

    def recalculate(self, paths, folder):
        for path in paths:
            run(self.program, "--recalc", "-T", "Gnumeric_Excel:xlsx2", path, folder / path.name)
        return [folder / path.name for path in paths]


class Shown:
    """The values that a workbook holds, as a previewer sees them."""

    def __init__(self, path):
        self.path = path
        with warnings.catch_warnings(action="ignore"):  # about other programs' extensions
            self.book = openpyxl.load_workbook(path, data_only=True)

    def __getitem__(self, name):
        return named_cell(self.book, name).value

    def rows(self, *sheets):
        """Of the named sheets, or else of all that are for reading."""
        names = sheets or [name for name in self.book.sheetnames if name not in BEHIND]
        return [row for name in names for row in self.book[name].values]

    def texts(self, *sheets):
        return [cell for row in self.rows(*sheets) for cell in row if isinstance(cell, str)]


def printed(pdf):
    command = [program("pdftotext"), "-layout", pdf, "-"]
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout


def named_cell(book, name):
    ((sheet, address),) = book.defined_names[name].destinations
    return book[sheet][address.replace("$", "")]


def differences(original, recalculated):
    """Each cached value that the recalculation did not reproduce."""
    cached, fresh = Shown(original).book, Shown(recalculated).book
    found = []
    for sheet in cached:
        for cell in (cell for row in sheet.iter_rows() for cell in row):
            new = fresh[sheet.title][cell.coordinate].value
            if not (same(cell.value, new, cell.number_format) or is_noise(cell, new)):
                found.append((sheet.title, cell.coordinate, cell.value, new))
    return found


def same(old, new, number_format):
    """To ten digits; or, for a small difference of large numbers, to those that are shown."""
    if isinstance(old, datetime) and isinstance(new, datetime):
        return abs(old - new) < timedelta(milliseconds=2)
    if not (isinstance(old, int | float) and isinstance(new, int | float)):
        return (old or "") == (new or "") or escape.unescape(str(old)) == new
    shown = re.match(r"0\.?([0#]*)(E?)", number_format)
    unit = 10.0 ** -len(shown[1]) * (abs(old) / 10 if shown[2] else 1) if shown else 0
    return math.isclose(old, new, rel_tol=1e-10, abs_tol=unit / 2)


def is_noise(cell, new):
    """Where the true value is 0, programs differ in what rounding leaves of it."""
    if not all(isinstance(value, int | float) for value in (cell.value, new)):
        return False
    difference = abs(cell.value - new)
    if cell.parent.title in BEHIND:  # bounds on errors are themselves worked from such values
        return difference < 1e-9 + 1e-5 * abs(new)
    near = (cell.offset(step).value for step in (-1, 1, 2) if cell.row + step > 0)
    return any(isinstance(value, int | float) and difference < 1e-14 * abs(value) for value in near)
