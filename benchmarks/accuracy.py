"""Correct digits on NIST's linear regression sets: python benchmarks/accuracy.py FOLDER

FOLDER holds NAME.csv for each set, with y first, and certified.json. See docs/development.md.
It needs soffice and ssconvert, whose LINEST is compared too.
"""

import csv
import json
import math
import subprocess
import sys
import tempfile
import warnings
from fractions import Fraction
from pathlib import Path

import numpy as np
import openpyxl
import statsmodels.api as sm
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.formula import ArrayFormula

import xlregress


def worst_digits(found, certified):
    try:
        found = [Fraction(f"{float(value):.14e}") for value in found]  # as NIST rounds its own
        pairs = list(zip(found, map(Fraction, certified), strict=True))
    except ValueError:  # an error cell, or NaN
        return 0
    error = max(abs(value - exact) / (abs(exact) or 1) for value, exact in pairs)
    return min(15, max(0, -math.log10(error or 1e-15)))


def by_numpy(y, design):
    coefficients = np.linalg.lstsq(design, y)[0]
    variance = np.square(y - design @ coefficients).sum() / (len(y) - len(coefficients))
    return [*coefficients, *np.sqrt(variance * np.square(np.linalg.pinv(design)).sum(axis=1))]


def by_linest(y, x, degree, intercept, command):
    """The sheet forms the powers itself. Its results come out as text, to 15 digits."""
    book = openpyxl.Workbook()
    results, data = book.active, book.create_sheet("Data")
    for i, row in enumerate(np.column_stack([y, x]).tolist(), start=1):
        data.append([*row, *(f"=B{i}^{power}" for power in range(2, degree + 1))])
    count, n = x.shape[1] * degree, len(y)
    last = get_column_letter(count + 1)
    linest = f"=LINEST(Data!A1:A{n},Data!B1:{last}{n},{int(intercept)},1)"
    results["A3"] = ArrayFormula(f"A3:{last}7", linest)
    for row in (1, 2):
        for j in range(1, count + 1 + intercept):
            results.cell(row, j, f'=TEXT({get_column_letter(j)}{row + 2},"0.00000000000000E+00")')
    with tempfile.TemporaryDirectory() as folder:
        book.save(Path(folder, "book.xlsx"))
        subprocess.run(command(Path(folder)), cwd=folder, check=True, capture_output=True)
        with Path(folder, "book.csv").open(encoding="utf-8") as file:
            rows = list(csv.reader(file))[:2]
    return [cell.replace("−", "-") for row in rows for cell in row[: count + intercept][::-1]]


def libreoffice(folder):
    profile = f"-env:UserInstallation={folder.as_uri()}"
    return ["soffice", profile, "--headless", "--convert-to", "csv", "book.xlsx"]


def gnumeric(_):
    return ["ssconvert", "--recalc", "book.xlsx", "book.csv"]


def main(folder):
    print("| Set | xlregress | statsmodels | numpy | LibreOffice | Gnumeric |\n|---|" + "--:|" * 5)
    for name, case in json.loads((folder / "certified.json").read_text()).items():
        data = np.loadtxt(folder / f"{name}.csv", delimiter=",", skiprows=1)
        y, x, degree, intercept = data[:, 0], data[:, 1:], case["degree"] or 1, case["intercept"]
        own = xlregress.fit(y, x, intercept=intercept, degree=degree)
        design = np.hstack([x**power for power in range(1, degree + 1)])
        design = sm.add_constant(design) if intercept else design
        with warnings.catch_warnings(action="ignore"):
            peer = sm.OLS(y, design).fit()
        results = [
            [*own.coefficients, *own.std_errors],
            [*peer.params, *peer.bse],
            by_numpy(y, design),
        ]
        results += [by_linest(y, x, degree, intercept, host) for host in (libreoffice, gnumeric)]
        certified = case["coefficients"] + case["standard_errors"]
        print(f"| {name} |", *(f"{worst_digits(found, certified):.1f} |" for found in results))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
