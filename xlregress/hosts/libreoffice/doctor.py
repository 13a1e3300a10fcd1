"""Each link from Calc to the core, tried in turn."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from xlregress.hosts.findings import Finding, Level
from xlregress.hosts.libreoffice import extension, installation
from xlregress.hosts.libreoffice.link import START_SECONDS

_REINSTALL = "Close LibreOffice and run: xlregress install --host libreoffice"
_POINTS = ((1, 0), (9, 1), (15, 2))
_SLOPE = "7"


def check() -> Iterator[Finding]:
    yield Finding(Level.OK, f"LibreOffice is {installation.program('soffice')}.")
    yield (worker := check_worker())
    version = installation.installed_version()
    if version is None:
        yield Finding(Level.PROBLEM, "The extension is not installed for this user.", _REINSTALL)
    elif version != extension.stamp():
        why = "is for another Python or version of xlregress" if version else "is switched off"
        yield Finding(Level.PROBLEM, f"The extension {why}.", _REINSTALL)
    else:
        yield Finding(Level.OK, "The extension is installed, and is for this Python.")
        if worker.level is Level.OK:
            yield check_formula()


def check_worker() -> Finding:
    """Started as the extension starts it. With no input, it ends at once."""
    command = extension.command()
    try:
        ended = subprocess.run(
            command,
            input="",
            capture_output=True,
            text=True,
            errors="replace",
            timeout=START_SECONDS,
        )
        cause = (
            ended.stderr.strip().rpartition("\n")[2] or "It stopped." if ended.returncode else ""
        )
    except subprocess.TimeoutExpired:
        cause = "It took too long."
    if cause:
        remedy = f"Install xlregress in that Python with pip. Then: {_REINSTALL}"
        return Finding(Level.PROBLEM, f"{command[0]} cannot run xlregress: {cause}", remedy)
    return Finding(Level.OK, f"Python is {command[0]}.")


def check_formula() -> Finding:
    with tempfile.TemporaryDirectory() as folder:
        trial = Path(folder, "trial.fods")
        trial.write_text(_trial(), "utf-8")
        installation.run("soffice", "--headless", "--convert-to", "csv", "--outdir", folder, trial)
        result = trial.with_suffix(".csv")
        shown = result.read_text("latin-1").split()[-1].strip(",") if result.exists() else ""
    if shown == _SLOPE:
        return Finding(Level.OK, "A trial formula gave the right answer in Calc.")
    if not shown:
        remedy = "Close LibreOffice, check that Calc is installed, and try again."
        return Finding(Level.PROBLEM, "Calc did not open a trial workbook.", remedy)
    return Finding(Level.PROBLEM, f"A trial formula in Calc gave {shown}.", _REINSTALL)


def _trial() -> str:
    spaces = {"office": "office:1.0", "table": "table:1.0", "of": "of:1.2"}
    names = (f'xmlns:{k}="urn:oasis:names:tc:opendocument:xmlns:{v}"' for k, v in spaces.items())
    rows = [[f'office:value-type="float" office:value="{v}"' for v in point] for point in _POINTS]
    rows.append([f'table:formula="of:={extension.SERVICE.upper()}.LSQ_SLOPE([.A1:.A3];[.B1:.B3])"'])
    cells = ("".join(f"<table:table-cell {cell}/>" for cell in row) for row in rows)
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    return (
        f'<?xml version="1.0"?><office:document {" ".join(names)} office:version="1.2" '
        'office:mimetype="application/vnd.oasis.opendocument.spreadsheet"><office:body>'
        f"<office:spreadsheet><table:table>{table}</table:table></office:spreadsheet>"
        "</office:body></office:document>"
    )
