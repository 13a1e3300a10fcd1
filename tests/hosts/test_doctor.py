from dataclasses import replace
from pathlib import Path

import pytest

from xlregress.hosts.excel import doctor, runtime
from xlregress.hosts.findings import Level

APP_PATH = r"HKLM\SOFTWARE\Microsoft\Windows\CurrentVersion\App Paths\excel.exe"
SECURITY = r"HKCU\Software\Microsoft\Office\16.0\Excel\Security"
POLICY = SECURITY.replace("Software", r"Software\Policies")
DEFENDER = r"HKLM\SOFTWARE\Policies\Microsoft\Windows Defender"
RULES = r"\Windows Defender Exploit Guard\ASR\Rules"
HEALTHY = {APP_PATH: {"": r"C:\Office\EXCEL.EXE"}}


def complaints(findings):
    return [(f.level, f"{f.text} {f.remedy}") for f in findings if f.level is not Level.OK]


def examine(registry, programs=()):
    return complaints(doctor.check_excel(lambda key: (HEALTHY | registry).get(key, {}), programs))


def test_a_healthy_machine():
    assert examine({SECURITY: {"requireaddinsig": 1}, POLICY: {"requireaddinsig": 0}}) == []


@pytest.mark.parametrize(
    ("registry", "advice"),
    [
        ({APP_PATH: {"": r"C:\Program Files\WindowsApps\Office\EXCEL.EXE"}}, "office.com"),
        ({SECURITY: {"disablealladdins": 1}}, 'untick "Disable all Application Add-ins"'),
        ({POLICY: {"requireaddinsig": 1}}, "Ask your IT department"),
        ({SECURITY + r"\Trusted Locations": {"alllocationsdisabled": 1}}, "Trusted Locations"),
        ({r"HKLM\Software\Policies\Microsoft\Office\16.0\Common": {"vbaoff": 1}}, "VBA"),
        ({DEFENDER + RULES: {"d4f940ab-401b-4efc-aadc-ad5f3c50688a": "1"}}, "starting programs"),
        (
            {
                DEFENDER + r"\Policy Manager": {
                    "asrrules": "92E97FA1-2EDF-4476-BDD6-9DD0B4DDDC7B=1|x=2"
                }
            },
            "calling Windows",
        ),
        (
            {
                SECURITY.replace("Security", r"Resiliency\DisabledItems"): {
                    "1a2b": b"\x01\0\0\0" + r"C:\X\XLREGRESS.xlam".encode("utf-16-le")
                }
            },
            "Disabled Items",
        ),
    ],
)
def test_each_block_has_its_remedy(registry, advice):
    ((level, text),) = examine(registry)
    assert level is Level.PROBLEM
    assert advice in text


def test_no_excel_or_a_running_one_is_only_noted():
    assert [level for level, _ in examine({APP_PATH: {}}, ["excel.exe"])] == [Level.NOTE] * 2


def test_python_faults(tmp_path, monkeypatch):
    here = replace(runtime.current(), dll_folder=tmp_path)
    here.dll(64).touch()
    assert f"{here.dll(32).name} should be in" in complaints(doctor.check_python(here))[0][1]
    here.dll(32).touch()
    assert complaints(doctor.check_python(here)) == []
    synced = replace(here, python=Path("C:/Users/a/OneDrive - School/env/python.exe"))
    assert "Always keep on this device" in complaints(doctor.check_python(synced))[0][1]
    monkeypatch.setattr("sys.base_prefix", r"C:\Program Files\WindowsApps\Python")
    assert "python.org" in complaints(doctor.check_python(here))[0][1]


def test_add_in_faults(addin_path, tmp_path):
    here = runtime.current()
    assert doctor.check_addin(here, addin_path.parent).level is Level.OK
    assert "antivirus" in doctor.check_addin(here, tmp_path).remedy
    stale = doctor.check_addin(replace(here, xlwings_version="0.1"), addin_path.parent)
    assert "xlregress install" in stale.remedy
    (tmp_path / addin_path.name).write_bytes(addin_path.read_bytes()[:3000])
    assert "damaged" in doctor.check_addin(here, tmp_path).text
