"""Put the add-in where Excel loads it, and take it away again.

That is the user's XLSTART folder, and not the registry's list of add-ins. Excel trusts the folder,
every version reads it, and a running Excel would write its own list back over ours on closing.
"""

import os
from contextlib import suppress
from pathlib import Path

from xlregress.errors import OutputError
from xlregress.hosts.excel import addin
from xlregress.hosts.excel.runtime import Runtime
from xlregress.xlsx.output import make_folder, writing

_IF_LOCKED = "Close Excel, check that the file is not read-only, and try again."


def startup_folder() -> Path:
    return Path(os.environ["APPDATA"], "Microsoft", "Excel", "XLSTART")


def install(runtime: Runtime, folder: Path) -> Path:
    path, content = folder / addin.FILE_NAME, addin.build(runtime)
    # Excel locks the file, so an install that changes nothing must not try to replace it.
    with suppress(OSError):
        if path.read_bytes() == content:
            return path
    make_folder(path.parent)
    with writing(path, _IF_LOCKED) as file:
        file.write(content)
    return path


def uninstall(folder: Path) -> Path | None:
    """The file that was removed, if there was one."""
    path = folder / addin.FILE_NAME
    try:
        path.unlink()
    except FileNotFoundError:
        return None
    except OSError:
        raise OutputError(f"{path}: This cannot be removed. {_IF_LOCKED}") from None
    return path
