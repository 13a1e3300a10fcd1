"""Whether two workbooks say the same: python -m tests.same_workbook A.xlsx B.xlsx

Their bytes may differ with the machine's zlib and XML library,
and their last digits with its scipy.
"""

import re
import sys
import zipfile
from xml.etree.ElementTree import canonicalize


def parts(path):
    with zipfile.ZipFile(path) as archive:
        names = (name for name in archive.namelist() if name.startswith("xl/"))
        return {name: plain(archive.read(name)) for name in names}


def plain(xml):
    text = canonicalize(xml, rewrite_prefixes=True)
    return re.sub(r"(?<=v>)-?\d[\d.e+-]*(?=<)", lambda v: f"{round(float(v[0]), 8) + 0:.8g}", text)


if __name__ == "__main__":
    sys.exit(None if parts(sys.argv[1]) == parts(sys.argv[2]) else "The workbooks differ.")
