"""Names for workbooks, made from a template and from users' text, which may hold anything."""

import re
import unicodedata
from pathlib import Path, PurePosixPath, PureWindowsPath

from xlregress.errors import PlanError

_FIELD = re.compile(r"\{([^{}]*)\}")
_UNSAFE = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f]|^[. ]|[. ]$|^~\$')
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)  # in Windows
_MOST_BYTES = 100  # of each part, since most file systems allow a name 255


def check_template(template: str, *, has_groups: bool) -> None:
    fields = set(_FIELD.findall(template))
    if unknown := sorted(fields - {"file", "folder", "group"}):
        raise PlanError(
            f"name cannot have {{{unknown[0]}}}. It can have {{file}}, {{folder}} and {{group}}."
        )
    if re.search("[{}]", _FIELD.sub("", template)):
        raise PlanError("name has a brace that is not closed.")
    if ("group" in fields) != has_groups:
        raise PlanError("name must have {group} in it if by names a column, and only then.")
    if (
        not template.strip()
        or PureWindowsPath(template).anchor
        or ".." in PureWindowsPath(template).parts
    ):
        raise PlanError(
            "name must be a name within the output folder. To change that folder, set output."
        )


def filled(template: str, data: Path, group: str) -> PurePosixPath:
    texts = {"file": data.stem, "folder": data.resolve().parent.name, "group": group}
    return PurePosixPath(_FIELD.sub(lambda field: safe(texts[field[1]]), template))


def safe(text: str) -> str:
    text = text.encode(errors="replace")[:_MOST_BYTES].decode(errors="ignore")
    text = _UNSAFE.sub("_", text) or "_"
    return f"_{text}" if _DEVICES.fullmatch(text) else text


def identity(path: Path) -> str:
    """Paths with the same one are the same file on Windows or macOS."""
    return unicodedata.normalize("NFC", str(path.resolve())).casefold()
