"""xlregress install, uninstall and doctor"""

import sys
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import ModuleType

import click

from xlregress.errors import SetupError
from xlregress.hosts.findings import Finding, Level

_ELSEWHERE = """\
The add-in needs Excel for Windows, and this computer does not run Windows. Here you can:
  add --host libreoffice  for every function in LibreOffice Calc
  open lambdas.xlsx       from xlregress's workbooks folder, for five of them in Excel 365 or 2024
  xlregress report DATA   write a workbook of ordinary formulas, which any spreadsheet can open
  xlregress fit DATA      print the full regression table"""
_MARGIN = 9
_EXCEL, _LIBREOFFICE = "excel", "libreoffice"

_host_option = click.option(
    "--host",
    type=click.Choice([_EXCEL, _LIBREOFFICE], case_sensitive=False),
    default=_EXCEL,
    show_default=True,
    help="The spreadsheet program.",
)


@click.command()
@_host_option
@click.option(
    "--to",
    "folder",
    metavar="FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
    help="Only write the add-in or extension there. This works on any system.",
)
def install(host: str, folder: Path | None) -> None:
    """Put the formulas into Excel for Windows or LibreOffice Calc, for this user."""
    (_install_in_excel if host == _EXCEL else _install_in_calc)(folder)


def _install_in_excel(folder: Path | None) -> None:
    from xlregress.hosts.excel import doctor, installation, runtime

    here = runtime.current()
    if folder:
        path = installation.install(here, folder)
        click.echo(f"Wrote {path}")
        if sys.platform == "win32":
            _stop_at_problems(doctor.check_python(here))
        click.echo(f"It works only on Windows, and only with the Python at {here.python}.")
        return
    windows = _windows()
    _stop_at_problems(doctor.check_python(here))
    _stop_at_problems([doctor.check_round_trip(here)])
    click.echo(f"Installed {installation.install(here, installation.startup_folder())}")
    findings = doctor.check_excel(windows.registry_values, windows.running_programs())
    _stop_at_problems(findings)
    click.echo("Start Excel. On its Data tab, press Self-test; or type =MULTIREG( in any cell.")


def _install_in_calc(folder: Path | None) -> None:
    from xlregress.hosts.libreoffice import doctor, installation

    _stop_at_problems([doctor.check_worker()])
    if folder:
        click.echo(f"Wrote {installation.write(folder)}")
        click.echo(f"Open it to add it to LibreOffice. It uses the Python at {sys.executable}.")
        return
    installation.install()
    click.echo(
        "Installed the extension. Close LibreOffice if it is open, and start Calc. Type a formula\n"
        "such as =MULTIREG(A1:A8; B1:C8), and for a table finish with Ctrl+Shift+Enter."
    )


@click.command()
@_host_option
def uninstall(host: str) -> None:
    """Take the formulas out again."""
    from xlregress.hosts.excel import installation as excel
    from xlregress.hosts.libreoffice import installation as calc

    if host == _LIBREOFFICE:
        click.echo("Removed the extension." if calc.uninstall() else "It was not installed.")
        return
    _windows()
    path = excel.uninstall(excel.startup_folder())
    click.echo(f"Removed {path}" if path else "The add-in was not installed.")


@click.command()
@_host_option
def doctor(host: str) -> None:
    """Find out why the formulas do not work, and what to do."""
    from xlregress.hosts.libreoffice import doctor

    _stop_at_problems(_examine_excel() if host == _EXCEL else doctor.check(), show_all=True)
    more = " To check Excel itself, press Self-test on its Data tab." if host == _EXCEL else ""
    click.echo(f"No problem was found.{more}")


def _examine_excel() -> Iterator[Finding]:
    from xlregress.hosts.excel import doctor, installation, runtime

    windows, here = _windows(), runtime.current()
    yield from doctor.check_python(here)
    yield doctor.check_addin(here, installation.startup_folder())
    yield from doctor.check_excel(windows.registry_values, windows.running_programs())
    if here.dll(runtime.BITS).is_file():  # else the cause is already listed
        yield doctor.check_round_trip(here)


def _windows() -> ModuleType:
    if sys.platform != "win32":
        raise SetupError(_ELSEWHERE)
    from xlregress.hosts.excel import windows

    return windows


def _stop_at_problems(findings: Iterable[Finding], *, show_all: bool = False) -> None:
    shown = [finding for finding in findings if show_all or finding.level is not Level.OK]
    for finding in shown:
        paragraphs = f"{finding.text}\n{finding.remedy}".splitlines()
        lines = (
            line
            for text in paragraphs
            for line in textwrap.wrap(text, 88, break_long_words=False, break_on_hyphens=False)
        )
        click.echo(finding.level.value.ljust(_MARGIN) + f"\n{' ' * _MARGIN}".join(lines))
    if any(finding.level is Level.PROBLEM for finding in shown):
        raise click.exceptions.Exit(1)
