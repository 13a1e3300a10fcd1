"""Find LibreOffice, and add or remove the extension for this user through its unopkg."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from xlregress.errors import SetupError
from xlregress.hosts.libreoffice import extension
from xlregress.xlsx.output import make_folder, writing

_SECONDS = 120
_USUAL_FOLDERS = (
    Path("/Applications/LibreOffice.app/Contents/MacOS"),
    Path("~/Applications/LibreOffice.app/Contents/MacOS").expanduser(),
    Path(os.environ.get("PROGRAMFILES", "C:/Program Files"), "LibreOffice", "program"),
    *sorted(Path("/opt").glob("libreoffice*/program"), reverse=True),
)
_CAUSES = {
    "as root": "LibreOffice takes extensions only from an ordinary user. Run this without sudo.",
    "lock file": "LibreOffice is running. Close it, and try again.",
    "python": "This LibreOffice cannot run Python. Install your system's package for that, "
    "such as python3-uno or libreoffice-pyuno, and try again.",
}


def program(name: str) -> str:
    """soffice or unopkg, from one installation."""
    on_path = [Path(found).resolve().parent for found in filter(None, [shutil.which("soffice")])]
    for folder in (*on_path, *_USUAL_FOLDERS):
        if shutil.which("unopkg", path=folder) and (found := shutil.which(name, path=folder)):
            return found
    raise SetupError(
        "LibreOffice was not found. Install it from libreoffice.org or your system's packages. "
        "A Snap or a Flatpak will not do, since it cannot start your Python."
    )


def run(name: str, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            [program(name), *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            timeout=_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise SetupError("LibreOffice did not answer. Close it, and try again.") from None


def write(folder: Path) -> Path:
    make_folder(folder)
    with writing(path := folder / extension.FILE_NAME, "Choose another folder.") as file:
        file.write(extension.build())
    return path


def install() -> None:
    with tempfile.TemporaryDirectory() as folder:
        _unopkg("add", "--force", write(Path(folder)))


def uninstall() -> bool:
    """Whether it was there."""
    if was_there := installed_version() is not None:
        _unopkg("remove", extension.IDENTIFIER)
    return was_there


def installed_version() -> str | None:
    """Blank if it is switched off."""
    pattern = rf"Identifier: {re.escape(extension.IDENTIFIER)}\s+Version: (\S+).*?registered: (\w+)"
    found = re.search(pattern, _unopkg("list").replace("\0", ""), re.DOTALL)
    return found and (found[1] if found[2] == "yes" else "")


def _unopkg(*arguments: str | Path) -> str:
    result = run("unopkg", *arguments)
    if result.returncode:
        said = " ".join(result.stdout.replace("\0", "").split())  # on Windows it writes UTF-16
        causes = (cause for sign, cause in _CAUSES.items() if sign in said.lower())
        raise SetupError(next(causes, f"LibreOffice's unopkg failed: {said[:400]}"))
    return result.stdout
