"""The cost of one formula: python benchmarks/excel_call.py

"Our Python" is everything between xlwings and the reply. On Windows it also times the whole round
trip through the DLL and the COM server, with a Python client in Excel's place.
"""

import statistics
import sys
import time
from functools import partial

import numpy as np

from xlregress.hosts.excel import calls, runtime

HEADLINES = ("PEARSON_R", "LSQ_SLOPE", "REG_FTEST", "MULTIREG")


def arguments(n, p):
    rng = np.random.default_rng(n)
    x = rng.normal(50, 10, (n, p)).round(2)
    y = (x.sum(axis=1, keepdims=True) + rng.normal(0, 10, (n, 1))).round(2)
    headed = ((("y",), y), (tuple(f"x{j}" for j in range(p)), x))
    return [[(n + 1, 1, 1, (names, *map(tuple, cells.tolist())))] for names, cells in headed]


def median_ms(call):
    times, start = [], time.perf_counter()
    while len(times) < 5 or time.perf_counter() - start < 1:
        before = time.perf_counter()
        call()
        times.append(time.perf_counter() - before)
    milliseconds = statistics.median(times) * 1000
    return f"{milliseconds:,.{3 if milliseconds < 1 else 1}f}"


def main():
    routes = {"Our Python, ms": calls.evaluate}
    if sys.platform == "win32":
        from xlregress.hosts.excel import windows

        here, start = runtime.current(), time.perf_counter()
        server = windows.connect(here.dll(runtime.BITS), here.command)
        routes["Round trip, ms"] = partial(windows.call, server, "evaluate")
        routes["Round trip, ms"]("MULTIREG", arguments(10, 1))
        print(f"Start-up and first call: {time.perf_counter() - start:.1f} s\n")
    print("| Call |", " | ".join(routes), "|\n|---|" + "--:|" * len(routes))
    large = [("LSQ_SLOPE", 100_000, 1), ("MULTIREG", 100_000, 4)]
    for name, n, p in [*((name, 10, 1) for name in HEADLINES), ("MULTIREG", 50, 4), *large]:
        times = (median_ms(partial(route, name, arguments(n, p))) for route in routes.values())
        print(f"| {name}, {n:,} × {p} |", " | ".join(times), "|", flush=True)


if __name__ == "__main__":
    main()
