"""A formula as the file must store it. Excel forgives no missing prefix."""

import re
from collections.abc import Iterator, Sequence

_NEWER = {
    *("BYCOL", "CHOOSECOLS", "CHOOSEROWS", "DROP", "EXPAND", "F.DIST.RT", "F.INV.RT", "HSTACK"),
    *("ISOMITTED", "LAMBDA", "LET", "MAP", "SEQUENCE", "T.DIST.2T", "T.INV.2T", "TAKE", "VSTACK"),
    "MAKEARRAY",
}
_PREFIXES = dict.fromkeys(_NEWER, "_xlfn.") | {"FILTER": "_xlfn._xlws."}
_TOKEN = re.compile(r'"[^"]*"|#[A-Z/0]+[!A]|\d[\d.]*(?:E[-+]\d+)?|[A-Za-z][\w.]*|\s+|.')


def stored(required: Sequence[str], optional: Sequence[str], body: str) -> str:
    """A LAMBDA. Its own names are in lower case, and functions in capitals."""
    parameters = [*(f"_xlpm.{name}" for name in required), *(f"_xlop.{name}" for name in optional)]
    return f"_xlfn.LAMBDA({','.join(parameters)},{''.join(_tokens(body))})"


def _tokens(body: str) -> Iterator[str]:
    for token in _TOKEN.findall(body):
        if token.isspace():
            # Line breaks stay, for the reader. Spaces go: between names, one is an operator.
            yield ("\n" if "\n" in token else "")
        else:
            yield ("_xlpm." if token[0].islower() else _PREFIXES.get(token, "")) + token
