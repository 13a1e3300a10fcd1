"""What a formula costs in LibreOffice Calc: python -m benchmarks.calc_call

It needs what tests/hosts/test_libreoffice.py does. The peer is Calc's own function, which is C++.
"""

import tempfile

import numpy as np

from tests.hosts.calc import Calc
from tests.hosts.user import User

CASES = [(10, 200, "A1:A10;B1:B10"), (10, 200, "A:A;B:B"), (100_000, 1, "A:A;B:B")]


def milliseconds(calc, name, rows, count, ranges):
    calc.clear()
    calc.put("A1", np.random.default_rng(0).normal(50, 10, (rows, 2)).round(2).tolist())
    for i in range(count):
        calc.type(f"D{i + 1}", f"={name}({ranges})")
    return min(calc.recalculate() for _ in range(5)) / count * 1000


def main():
    print("| Rows | Ranges | LSQ_SLOPE, ms | Calc's SLOPE, ms |\n|--:|---|--:|--:|")
    with tempfile.TemporaryDirectory() as home:
        user = User(home)
        user.xlregress("install")
        with Calc(user) as calc:
            for case in CASES:
                own, peer = (milliseconds(calc, name, *case) for name in ("LSQ_SLOPE", "SLOPE"))
                print(f"| {case[0]:,} | `{case[2]}` | {own:.2f} | {peer:.2f} |")


if __name__ == "__main__":
    main()
