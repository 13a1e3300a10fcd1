"""VBA text generated from the registry."""

import re
from itertools import groupby

from xlregress.functions.registry import CATEGORY, REGISTRY, WorksheetFunction

_PIECES_PER_LINE = 40  # at most 20 characters each, within VBA's 1,023 to a line
_NOTICE = "' Generated from the registry by generate.py. Do not edit."


def literal(text: str) -> str:
    """A VBA expression for any text. It is ASCII, since VBA source has no Unicode."""
    pieces = []
    for is_plain, run in groupby(text, lambda character: " " <= character <= "~"):
        if is_plain:
            plain = "".join(run).replace('"', '""')
            pieces.append(f'"{plain}"')
        else:
            units = re.findall("....", "".join(run).encode("utf-16-be", "surrogatepass").hex())
            pieces += [f"ChrW(&H{unit.upper()})" for unit in units]
    starts = range(0, len(pieces), _PIECES_PER_LINE)
    lines = (" & ".join(pieces[start : start + _PIECES_PER_LINE]) for start in starts)
    return " & _\n        ".join(lines) or '""'


def functions_module() -> str:
    """The functions that formulas call."""
    header = f'Attribute VB_Name = "Functions"\n{_NOTICE}\nOption Explicit\n'
    return "\n".join([header, *map(_wrapper, REGISTRY.values())])


def help_module() -> str:
    """Their help in Insert Function."""
    return (
        f'Attribute VB_Name = "Descriptions"\n{_NOTICE}\nOption Explicit\nOption Private Module\n\n'
        "Public Sub DescribeFunctions(ByVal prefix As String)\n"
        + "".join(map(_description, REGISTRY.values()))
        + "End Sub\n"
    )


def _wrapper(function: WorksheetFunction) -> str:
    parameters = (
        f"{'Optional ' if a.optional else ''}{a.name} As Variant" for a in function.arguments
    )
    packed = ", ".join(f"Packed({argument.name})" for argument in function.arguments)
    return (
        f"Public Function {function.name}({', '.join(parameters)}) As Variant\n"
        f'    {function.name} = CallFunction("{function.name}", Array({packed}))\n'
        "End Function\n"
    )


def _description(function: WorksheetFunction) -> str:
    helps = ", _\n            ".join(literal(argument.help) for argument in function.arguments)
    return (
        f'    Application.MacroOptions Macro:=prefix & "{function.name}", '
        f"Category:={literal(CATEGORY)}, _\n"
        f"        Description:={literal(function.description)}, _\n"
        f"        ArgumentDescriptions:=Array( _\n            {helps})\n"
    )
