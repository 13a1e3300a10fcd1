"""A user's headless Calc."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

from tests.engines import program

_SYSTEM_PYTHON = "/usr/bin/python3"


def needs_uno():
    program("unopkg")
    if sys.platform != "linux" or subprocess.call([_SYSTEM_PYTHON, "-c", "import uno"]):
        pytest.skip("This needs Linux, and python3-uno")


class Calc:
    """Has the methods of calc_driver.Calc."""

    def __init__(self, user):
        self.user = user
        script = Path(__file__).with_name("calc_driver.py").read_text()
        command = [_SYSTEM_PYTHON, "-c", script, f"xlregress{os.getpid()}{id(self)}"]
        self.driver = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **user.settings
        )

    def __getattr__(self, method):
        return partial(self._ask, method)

    def _ask(self, *request):
        print(json.dumps(request), file=self.driver.stdin, flush=True)
        return json.loads(self.driver.stdout.readline())

    def __enter__(self):
        self.open()
        return self

    def __exit__(self, *_):
        with suppress(OSError, ValueError):
            self.quit()
        for process in self.user.processes("soffice.bin"):
            os.kill(process, signal.SIGKILL)
        self.driver.communicate()
