"""An ordinary user on Linux, with a home of their own."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest


class User:
    """Under root, it is nobody, with the Python that XLREGRESS_USER_PYTHON names."""

    def __init__(self, home):
        if sys.platform != "linux":
            pytest.skip("This needs Linux")
        self.home, self.python = Path(home), sys.executable
        environment = {"HOME": home, "PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8"}
        self.settings = {"env": environment, "cwd": home, "text": True}
        if os.geteuid() == 0:
            self.python = os.environ.get("XLREGRESS_USER_PYTHON") or pytest.skip(
                "Under root, XLREGRESS_USER_PYTHON must name a Python that anyone can run"
            )
            shutil.chown(home, "nobody")
            self.settings |= {"user": "nobody", "group": 65534, "extra_groups": []}

    def run(self, command):
        result = subprocess.run(command, capture_output=True, timeout=200, **self.settings)
        return result.returncode, result.stdout + result.stderr

    def xlregress(self, command):
        """For LibreOffice."""
        return self.run([self.python, "-m", "xlregress", command, "--host", "libreoffice"])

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
