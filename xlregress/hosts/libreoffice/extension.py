"""Build the .oxt from the registry, with no need of LibreOffice."""

import hashlib
import io
import os
import sys
import zipfile
from importlib.metadata import version
from pathlib import Path
from xml.sax.saxutils import escape

from xlregress.functions.registry import REGISTRY, Argument, WorksheetFunction

FILE_NAME = "xlregress.oxt"
IDENTIFIER = "org.xlregress"
SERVICE = "org.xlregress.Functions"  # saved files name each function by this, so it cannot change

_HERE = Path(__file__).parent
_BOOK = "[in] com::sun::star::beans::XPropertySet book"  # which Calc passes unasked
_TYPES = {
    "XFunctions.idl": "uno-typelibrary;type=RDB",
    "addin.py": "uno-component;type=Python",
    "CalcAddIns.xcu": "configuration-data",
}


def command() -> list[str]:
    """-E and -P keep LibreOffice's own Python, and any workbook's folder, off the worker's path."""
    return [sys.executable, "-E", "-P", "-m", "xlregress.hosts.libreoffice.worker"]


def build() -> bytes:
    """The same Python and xlregress always give the same bytes."""
    entries = (
        f'<manifest:file-entry manifest:full-path="{name}" '
        f'manifest:media-type="application/vnd.sun.star.{kind}"/>'
        for name, kind in _TYPES.items()
    )
    parts = _parts() | {
        "META-INF/manifest.xml": '<manifest:manifest xmlns:manifest="http://openoffice.org/2001/'
        f'manifest">{"".join(entries)}</manifest:manifest>',
        "description.xml": '<description xmlns="http://openoffice.org/extensions/description/2006">'
        f'<identifier value="{IDENTIFIER}"/><version value="{stamp()}"/>'
        '<display-name><name lang="en">xlregress</name></display-name></description>',
    }
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in parts.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def stamp() -> str:
    """A version number that tells this extension from one for another Python."""
    digest = hashlib.sha256(ascii(_parts()).encode()).hexdigest()
    return f"{version('xlregress')}.{int(digest[:7], 16)}"


def _parts() -> dict[str, str]:
    dlls = f"{Path(sys.base_prefix, 'Library', 'bin')}{os.pathsep}"
    settings = {
        "COMMAND": command(),
        "FOLDER": sys.prefix,
        "PATH": dlls if sys.platform == "win32" else "",
        "SERVICE": SERVICE,
        "FUNCTIONS": {name: function.may_spill for name, function in REGISTRY.items()},
    }
    return {
        "XFunctions.idl": _interface(),
        "CalcAddIns.xcu": _declarations(),
        "addin.py": (_HERE / "addin.py").read_text("utf-8"),
        "pythonpath/xlregress_link.py": (_HERE / "link.py").read_text("utf-8"),
        "pythonpath/xlregress_settings.py": "".join(f"{k} = {v!a}\n" for k, v in settings.items()),
    }


def _interface() -> str:
    """Only a cell range can hold an error or be trimmed unread, and it cannot be optional."""

    def parameter(i: int, argument: Argument) -> str:
        is_range = argument.has_rows and not argument.optional
        return f"[in] {'com::sun::star::table::XCellRange' if is_range else 'any'} argument{i}"

    methods = (
        f"{'sequence<sequence<any> >' if function.may_spill else 'double'} {name}"
        f"({_BOOK}, {', '.join(parameter(i, a) for i, a in enumerate(function.arguments))});\n"
        for name, function in REGISTRY.items()
    )
    return "module org { module xlregress { interface XFunctions {\n" + "".join(methods) + "};};};"


def _declarations() -> str:
    functions = _group("AddInFunctions", *map(_declaration, REGISTRY.values()))
    return (
        '<oor:component-data xmlns:oor="http://openoffice.org/2001/registry" oor:name="CalcAddIns" '
        f'oor:package="org.openoffice.Office">{_group("AddInInfo", _item(SERVICE, functions))}'
        "</oor:component-data>"
    )


def _declaration(function: WorksheetFunction) -> str:
    """Its name in formulas and in xlsx files, and its help in the Function Wizard."""
    parameters = (
        _item(f"argument{i}", _text("DisplayName", a.name), _text("Description", a.help))
        for i, a in enumerate(function.arguments)
    )
    return _item(
        function.name,
        _text("DisplayName", function.name),
        _text("Description", function.description),
        '<prop oor:name="Category"><value>Statistical</value></prop>',
        _text("CompatibilityName", function.name),
        _group("Parameters", *parameters),
    )


def _group(name: str, *children: str) -> str:
    return f'<node oor:name="{name}">{"".join(children)}</node>'


def _item(name: str, *children: str) -> str:
    return f'<node oor:name="{name}" oor:op="replace">{"".join(children)}</node>\n'


def _text(name: str, text: str) -> str:
    return f'<prop oor:name="{name}"><value xml:lang="en-US">{escape(text)}</value></prop>'
