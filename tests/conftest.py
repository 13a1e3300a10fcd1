import json
import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

import xlregress
from tests.engines import Gnumeric, LibreOffice, program
from tests.report.cases import CASES, EVERY_SHEET

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything that a test may lack elsewhere, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def reference_data():
    folder = os.environ.get("XLREGRESS_REFERENCE_DATA")
    if not folder:
        pytest.skip("XLREGRESS_REFERENCE_DATA does not name a folder of reference data")
    return Path(folder)


@pytest.fixture(scope="session")
def libreoffice(tmp_path_factory):
    return LibreOffice(tmp_path_factory.mktemp("libreoffice"))


@pytest.fixture(scope="session")
def gnumeric():
    return Gnumeric()


@pytest.fixture(scope="session")
def ooxml_validator():
    return program("ooxml-validator")


@pytest.fixture(scope="session")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    for name, (y, x, options) in CASES.items():
        xlregress.write_report(y, x, folder / f"{name}.xlsx", **options)
    return {name: folder / f"{name}.xlsx" for name in CASES}


@pytest.fixture(scope="session")
def nist_reports(reference_data, tmp_path_factory):
    """Each set's report, and its certified values."""
    folder, nist = tmp_path_factory.mktemp("nist"), reference_data / "nist"
    sets = json.loads((nist / "certified.json").read_text(encoding="utf-8"))
    for name, certified in sets.items():
        data = np.loadtxt(nist / f"{name}.csv", delimiter=",", skiprows=1)
        model = {"degree": certified["degree"] or 1, "intercept": certified["intercept"]}
        path = folder / f"{name}.xlsx"
        xlregress.write_report(data[:, 0], data[:, 1:], path, include=EVERY_SHEET, **model)
    return {name: (folder / f"{name}.xlsx", certified) for name, certified in sets.items()}
