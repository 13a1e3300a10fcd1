"""The known reasons that the add-in fails, each with what to do about it."""

import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from xlregress import com
from xlregress.errors import SetupError
from xlregress.functions.registry import REGISTRY
from xlregress.hosts import references
from xlregress.hosts.excel import addin
from xlregress.hosts.excel.runtime import BITS, Runtime
from xlregress.hosts.findings import Finding, Level

RegistryReader = Callable[[str], dict[str, Any]]

_OFFICE = r"Microsoft\Office\16.0"  # every Excel since 2016
_TRUST_CENTER = "In Excel, under File > Options > Trust Center > Trust Center Settings"
_SETTINGS = (  # key, value, what it does when it is 1, and how to undo it
    ("Common", "vbaoff", "VBA is switched off in Office", "Ask your IT department to allow it"),
    (
        r"Excel\Security",
        "disablealladdins",
        "Excel is set to disable all add-ins",
        f'{_TRUST_CENTER} > Add-ins, untick "Disable all Application Add-ins"',
    ),
    (
        r"Excel\Security",
        "requireaddinsig",
        "Excel is set to load only signed add-ins",
        f'{_TRUST_CENTER} > Add-ins, untick "Require Application Add-ins to be signed"',
    ),
    (
        r"Excel\Security\Trusted Locations",
        "alllocationsdisabled",
        "Excel is set to trust no folder, not even its own start-up folder",
        f'{_TRUST_CENTER} > Trusted Locations, untick "Disable all Trusted Locations"',
    ),
)
_DEFENDER = r"HKLM\SOFTWARE\Policies\Microsoft\Windows Defender"
_DEFENDER_RULES = {
    "d4f940ab-401b-4efc-aadc-ad5f3c50688a": "stop Office from starting programs such as Python",
    "92e97fa1-2edf-4476-bdd6-9dd0b4dddc7b": "stop Office add-ins from calling Windows",
}
_EXCEL_PATH = r"SOFTWARE\Microsoft\Windows\CurrentVersion\App Paths\excel.exe"
_CLICK_TO_RUN = r"HKLM\SOFTWARE\Microsoft\Office\ClickToRun\Configuration"


def check_python(runtime: Runtime) -> Iterator[Finding]:
    if "windowsapps" in sys.base_prefix.lower():
        yield Finding(
            Level.PROBLEM,
            "This Python is from the Microsoft Store, which hides the files it writes from Excel.",
            "Install Python from python.org, and then install xlregress in that.",
        )
    else:
        yield Finding(Level.OK, f"Python is {runtime.python}.")
    if any(part.lower().startswith("onedrive") for part in runtime.python.parts):
        yield Finding(
            Level.NOTE,
            "This Python is inside OneDrive, which may move its files off this computer.",
            'Right-click its folder and choose "Always keep on this device".',
        )
    if missing := [runtime.dll(bits).name for bits in (32, 64) if not runtime.dll(bits).is_file()]:
        yield Finding(
            Level.PROBLEM,
            f"{' and '.join(missing)} should be in {runtime.dll_folder}, but cannot be found.",
            f'Run: "{runtime.python}" -m pip install --force-reinstall xlwings\n'
            "If the files vanish again, look in your antivirus program's quarantine.",
        )
    else:
        yield Finding(Level.OK, f"xlwings {runtime.xlwings_version} has its 32- and 64-bit DLLs.")


def check_addin(runtime: Runtime, folder: Path) -> Finding:
    path = folder / addin.FILE_NAME
    try:
        content = path.read_bytes()
    except FileNotFoundError:
        return Finding(
            Level.PROBLEM,
            f"The add-in is not in {folder}.",
            "Run: xlregress install. If you already have, your antivirus program may have removed "
            "it: restore it from quarantine, and allow it.",
        )
    except OSError:
        return Finding(Level.PROBLEM, f"{path} cannot be read.", "Close Excel, and try again.")
    if content != addin.build(runtime):
        return Finding(
            Level.PROBLEM,
            "The add-in is damaged, or is for another Python or version of xlregress or xlwings.",
            "Close Excel and run: xlregress install",
        )
    return Finding(Level.OK, f"The add-in is {path}.")


def check_excel(read: RegistryReader, programs: Sequence[str]) -> Iterator[Finding]:
    excel = read(rf"HKCU\{_EXCEL_PATH}").get("") or read(rf"HKLM\{_EXCEL_PATH}").get("")
    if not excel:
        yield Finding(
            Level.NOTE,
            "Excel was not found on this computer.",
            "The formulas need the desktop Excel for Windows, not Excel in a browser.",
        )
    elif "windowsapps" in excel.lower():
        yield Finding(
            Level.PROBLEM,
            "This Excel is from the Microsoft Store, which keeps add-ins from starting Python.",
            "Uninstall it, and install Office from your account at office.com.",
        )
    else:
        bits = {"x86": ", 32-bit", "x64": ", 64-bit"}.get(read(_CLICK_TO_RUN).get("platform", ""))
        yield Finding(Level.OK, f"Excel is {excel}{bits or ''}.")
    yield from list(_blocks(read)) or [Finding(Level.OK, "No known setting blocks the add-in.")]
    if "excel.exe" in programs:
        yield Finding(
            Level.NOTE,
            "Excel is running, and loads add-ins only when it starts.",
            "Close it. If no window is open, end Microsoft Excel in Task Manager.",
        )


def _blocks(read: RegistryReader) -> Iterator[Finding]:
    for key, name, effect, remedy in _SETTINGS:
        paths = (rf"{hive}\Software\Policies\{_OFFICE}\{key}" for hive in ("HKCU", "HKLM"))
        policy = next((read(path)[name] for path in paths if name in read(path)), None)
        if policy == 1:
            ask = "Your organisation set this. Ask your IT department to allow xlregress.xlam."
            yield Finding(Level.PROBLEM, f"{effect}.", ask)
        elif policy is None and read(rf"HKCU\Software\{_OFFICE}\{key}").get(name) == 1:
            yield Finding(Level.PROBLEM, f"{effect}.", f"{remedy}.")
    by_group_policy = read(rf"{_DEFENDER}\Windows Defender Exploit Guard\ASR\Rules")
    by_intune = str(read(rf"{_DEFENDER}\Policy Manager").get("asrrules")).lower()
    for rule, effect in _DEFENDER_RULES.items():
        if str(by_group_policy.get(rule)) == "1" or f"{rule}=1" in by_intune:
            yield Finding(
                Level.PROBLEM,
                f"Microsoft Defender is set to {effect}.",
                "Ask your IT department for an exception. xlregress report works without one.",
            )
    disabled = read(rf"HKCU\Software\{_OFFICE}\Excel\Resiliency\DisabledItems").values()
    name_bytes = addin.FILE_NAME.encode("utf-16-le")
    if any(isinstance(item, bytes) and name_bytes in item.lower() for item in disabled):
        yield Finding(
            Level.PROBLEM,
            "Excel disabled the add-in after a crash.",
            "Under File > Options > Add-ins, choose Manage: Disabled Items, and enable it.",
        )


def check_round_trip(runtime: Runtime) -> Finding:
    """Every function's example, through the real DLL and COM server."""
    from xlregress.hosts.excel import windows

    try:
        server = windows.connect(runtime.dll(BITS), runtime.command)
        for name, function in REGISTRY.items():
            _, result = windows.call(server, "evaluate", name, references.example(function))
            if com.as_rows(result) != com.as_rows(function.call(*function.example)):
                raise SetupError(f"{name} gave {result!r}, which is wrong.")
    except SetupError as failure:
        cause = failure.reason.strip().partition("\n")[0]  # the DLL puts a traceback's end first
        return Finding(
            Level.PROBLEM,
            f"A trial call, made as Excel would make it, failed: {cause}",
            "Reinstall xlregress with pip, and run: xlregress install. "
            "If it still fails, your antivirus program may be stopping Python.",
        )
    return Finding(Level.OK, f"All {len(REGISTRY)} functions answered through the DLL and server.")
