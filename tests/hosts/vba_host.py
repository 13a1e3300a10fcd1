"""The built add-in, run by pyopenvba's VBA interpreter against its model of Excel.

The interpreter cannot call a DLL, so the two Declare lines are replaced. On Windows the
replacements call the real DLL; elsewhere they reach xlwings' CallUDF directly.
"""

import inspect
import re
from dataclasses import dataclass, field

from pyopenvba import ExcelFile
from pyopenvba.apps.excel import ExcelApplication
from pyopenvba.interpreter import (
    EMPTY,
    MISSING,
    VBAArray,
    VBADate,
    VBAErrorValue,
    VBAInt,
    VBAObject,
    method,
)
from pyopenvba.interpreter._objects import MemberSpec

from tests.excel_stand_in import OMITTED, com_error
from xlregress import CellError
from xlregress.com import ERROR_NUMBERS

ERRORS = {number: error for error, number in ERROR_NUMBERS.items()}

IN_PLACE_OF_DECLARES = """
Public Native As Object
Public Sub UseNative(ByVal standIn As Object)
    Set Native = standIn
End Sub
Public Function StrPtr(ByVal text As String) As String
    StrPtr = text
End Function
Public Function LoadLibraryW(ByVal path As String) As Long
    LoadLibraryW = Native.Load(path)
End Function
Public Function XLPyDLLActivateAuto(ByRef result As Variant, ByVal text As String, ByVal n As Long)
    XLPyDLLActivateAuto = Native.Activate(text)
    If XLPyDLLActivateAuto = 0 Then Set result = Native Else result = "Python exited"
End Function
"""


def to_python(value):
    """As pywin32 delivers a Variant."""
    if isinstance(value, VBAArray) and value.dimensions == 2:
        height = value.bounds[0][1] - value.bounds[0][0] + 1
        return tuple(tuple(map(to_python, value.items[i::height])) for i in range(height))
    if isinstance(value, VBAArray):
        return tuple(map(to_python, value.items))
    if isinstance(value, VBAErrorValue):
        return com_error(value.number)
    if isinstance(value, VBADate):
        return value.to_datetime()
    if isinstance(value, VBAInt):
        return int(value)
    return None if value is EMPTY else OMITTED if value is MISSING else value


def to_vba(value):
    """As pywin32 makes a Variant: rows of equal length become one array of two dimensions."""
    if not isinstance(value, list | tuple):
        return VBAInt(value, "Long") if type(value) is int else value
    if all(isinstance(row, list | tuple) for row in value):
        items = [to_vba(cell) for column in zip(*value, strict=True) for cell in column]
        return VBAArray([(0, len(value) - 1), (0, len(value[0]) - 1)], items=items)
    return VBAArray([(0, len(value) - 1)], items=list(map(to_vba, value)))


def in_cells(value):
    """A function's result as the sheet would hold it, with true errors wrapped in a tuple."""
    if isinstance(value, list):
        return list(map(in_cells, value))
    return (ERRORS[value.number],) if isinstance(value, VBAErrorValue) else value


@dataclass(eq=False)
class Native(VBAObject):
    """Stands for the DLL and for the server that it returns, and records what is asked of them."""

    connect: object  # (DLL path, command) -> server; raises OSError if Python does not start
    dll_exists: bool = True
    loaded: list = field(default_factory=list)
    commands: list = field(default_factory=list)
    calls: list = field(default_factory=list)

    @method(name="Load")
    def load(self, path):
        self.loaded.append(path)
        return int(self.dll_exists)

    @method(name="Activate")
    def activate(self, command):
        self.commands.append(command)
        try:
            self.server = self.connect(self.loaded[-1], command)
        except OSError:
            return 1
        return 0

    @method(name="CallUDF")
    def call_udf(self, *arguments):
        self.calls.append(tuple(map(to_python, arguments)))
        return to_vba(self.server.CallUDF(*self.calls[-1]))


class Excel:
    def __init__(self, addin_path, connect):
        self.app, self.native = ExcelApplication(), Native(connect)
        self.book = self.app.add_workbook()
        with ExcelFile(addin_path) as addin:
            for name in ("Installation", "Bridge", "Buttons", "Functions", "Descriptions"):
                source = re.sub(r"(?m)^(\w+ Declare|Attribute) .*", "", addin.get_module(name))
                self.app.add_module(source, name=name)
            source = re.sub(r"(?m)^Attribute .*|WithEvents", "", addin.get_module("ThisWorkbook"))
        # The interpreter raises no events, so the tests call their handlers.
        self.app.add_module(
            source.replace("Private Sub", "Sub"), name="ThisWorkbook", kind="document"
        )
        self.app.add_module(IN_PLACE_OF_DECLARES, name="StandIns")
        self.app.run("UseNative", self.native)

    def put(self, corner, rows):
        """Type rows of values into the active sheet."""
        start = self.app.evaluate(f'Range("{corner}")')
        for i, row in enumerate(rows, start=1):
            for j, value in enumerate(row, start=1):
                if value is not None:
                    start.vba_get("Cells", [i, j]).vba_set("Value", as_typed(value))

    def formula(self, text):
        """A call, in VBA's spelling, with [A1:B2] for a range."""
        return in_cells(self.app.evaluate(re.sub(r"\[(.*?)\]", r'Range("\1")', text)))

    def run(self, statements):
        name = f"Scratch{len(self.app.interpreter.modules)}"
        self.app.add_module(f"Sub {name}Main()\n{statements}\nEnd Sub\n", name=name)
        self.app.run(f"{name}Main")


def add_member(monkeypatch, instance, name, function):
    """Give the model something that Excel has and it lacks."""
    parameters = tuple(inspect.signature(function).parameters)[1:]
    spec = MemberSpec(name, "method", function, parameters=parameters)
    monkeypatch.setitem(type(instance)._vba_members, name.lower(), spec)


def as_typed(value):
    if isinstance(value, CellError):
        return VBAErrorValue(ERROR_NUMBERS[value])
    return f"'{value}" if isinstance(value, str) else value
