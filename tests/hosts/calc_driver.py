"""Works a headless Calc as a user would. It runs in the Python that has LibreOffice's uno module.

Each line of input is a method of `Calc` and its arguments, as JSON, and each gets a line back.
"""

import json
import subprocess
import sys
import time

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException


def properties(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


class Calc:
    def __init__(self, pipe):
        address = f"pipe,name={pipe};urp;"
        self.office = subprocess.Popen(
            ["soffice", "--headless", "--norestore", f"--accept={address}"], stdout=sys.stderr
        )
        local = uno.getComponentContext()
        resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
        for _ in range(600):
            try:
                context = resolver.resolve(f"uno:{address}StarOffice.ComponentContext")
                break
            except NoConnectException:
                time.sleep(0.1)
        self.create = context.ServiceManager.createInstance
        self.desktop, self.book = self.create("com.sun.star.frame.Desktop"), None
        self.keys = self.create("com.sun.star.frame.DispatchHelper")

    def open(self, url="private:factory/scalc"):
        if self.book:
            self.book.close(True)
        self.book = self.desktop.loadComponentFromURL(url, "_blank", 0, ())
        self.sheet = self.book.Sheets[0]

    def add_sheet(self, name):
        self.book.Sheets.insertNewByName(name, 1)

    def clear(self):
        self.sheet.clearContents(1023)

    def put(self, corner, rows):
        """Text that starts with = is a formula, and None is an empty cell."""
        place = self.sheet[corner].RangeAddress
        top, left = place.StartRow, place.StartColumn
        cells = self.sheet[top : top + len(rows), left : left + len(rows[0])]
        cells.setDataArray([["" if cell is None else cell for cell in row] for row in rows])
        for i, row in enumerate(rows):
            for j, cell in enumerate(row):
                if isinstance(cell, str) and cell.startswith("="):
                    cells[i, j].setFormula(cell)

    def type(self, address, text, as_array=False):
        """Finished with Enter, or with Ctrl+Shift+Enter."""
        name, key = ("InsertMatrix", "Formula") if as_array else ("EnterString", "StringName")
        frame = self.book.CurrentController.Frame
        self.keys.executeDispatch(frame, ".uno:GoToCell", "", 0, properties(ToPoint=address))
        self.keys.executeDispatch(frame, f".uno:{name}", "", 0, properties(**{key: text}))
        return self.read(address)

    def read(self, address):
        """The cell, or all of the array that starts there. An error is a list of its name."""
        cells = self.sheet.createCursorByRange(self.sheet[address])
        cells.collapseToCurrentArray()
        return [
            [[cells[i, j].String] if cell is None else cell for j, cell in enumerate(row)]
            for i, row in enumerate(cells.DataArray)
        ]

    def formula(self, address):
        return self.sheet[address].FormulaLocal

    def recalculate(self):
        start = time.perf_counter()
        self.book.calculateAll()
        return time.perf_counter() - start

    def save(self, url):
        name = "calc8" if url.endswith("ods") else "Calc MS Excel 2007 XML"
        self.book.storeToURL(url, properties(FilterName=name))

    def wizard(self):
        found = self.create("com.sun.star.sheet.FunctionDescriptions")
        entries = (
            {part.Name: part.Value for part in found[i]} for i in range(found.Count) if found[i]
        )
        return {
            e["Name"]: [
                e["Description"],
                [[a.Name, a.Description, a.IsOptional] for a in e.get("Arguments") or ()],
            ]
            for e in entries
            if "Name" in e
        }

    def quit(self):
        if self.office.poll() is None:
            self.book.close(True)
            self.desktop.terminate()
        self.office.wait(60)


if __name__ == "__main__":
    calc = Calc(sys.argv[1])
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        print(json.dumps(getattr(calc, method)(*arguments)), flush=True)
