"""An ordinary user with a home of their own, and their headless Calc."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

from tests.engines import program

_SYSTEM_PYTHON = "/usr/bin/python3"


class User:
    """Under root, it is nobody, with the Python that XLREGRESS_USER_PYTHON names."""

    def __init__(self, home):
        program("unopkg")
        if sys.platform != "linux" or subprocess.call([_SYSTEM_PYTHON, "-c", "import uno"]):
            pytest.skip("This needs Linux, and python3-uno")
        self.home, self.python = Path(home), sys.executable
        environment = {"HOME": home, "PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8"}
        self.settings = {"env": environment, "cwd": home, "text": True}
        if os.geteuid() == 0:
            self.python = os.environ.get("XLREGRESS_USER_PYTHON") or pytest.skip(
                "Under root, XLREGRESS_USER_PYTHON must name a Python that anyone can run"
            )
            shutil.chown(home, "nobody")
            self.settings |= {"user": "nobody", "group": 65534, "extra_groups": []}

    def xlregress(self, *arguments):
        command = [self.python, "-m", "xlregress", *arguments, "--host", "libreoffice"]
        result = subprocess.run(command, capture_output=True, timeout=200, **self.settings)
        return result.returncode, result.stdout + result.stderr

    def processes(self, word):
        found = []
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                is_own = f"HOME={self.home}\0".encode() in (folder / "environ").read_bytes()
                if is_own and word.encode() in (folder / "cmdline").read_bytes():
                    found.append(int(folder.name))
        return found

    def workers(self):
        return self.processes("libreoffice.worker")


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
