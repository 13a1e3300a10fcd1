"""Real runs that are interrupted, run out of room, or may not write."""

import os
import signal
import subprocess
import tempfile
import time
import zipfile

import pytest

from tests.hosts.user import User
from tests.samples import GRADES_CSV

COMMANDS = {
    "report": ["report", "0.csv", "-o", "out/report.xlsx"],
    "build": ["build", "plan.toml"],
    "assign": ["assign", "--roster", "roster.txt", "-o", "out"],
}


@pytest.fixture
def user():
    with tempfile.TemporaryDirectory() as home:
        user = User(home)
        for i in range(24):
            (user.home / f"{i}.csv").write_text(GRADES_CSV)
        (user.home / "plan.toml").write_text(
            'version = 1\noutput = "out"\n[[report]]\ndata = "*.csv"'
        )
        (user.home / "roster.txt").write_text("id,name\n" + "".join(f"{i},S\n" for i in range(40)))
        user.run(["mkdir", "out"])
        yield user


def written(user):
    """Each file, which must be whole."""
    paths = sorted(path for path in (user.home / "out").rglob("*") if path.is_file())
    for path in paths:
        assert path.name == "class.json" or zipfile.ZipFile(path).testzip() is None
    return {path: path.read_bytes() for path in paths}


@pytest.mark.parametrize("name", ["build", "assign"])
@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_whole_files_and_a_second_finishes(user, name, blow):
    command = [user.python, "-m", "xlregress", *COMMANDS[name]]
    # A shell's background jobs, which may include these tests, inherit an ignored SIGINT.
    heeding = ["env", "--default-signal=INT", *command]
    with subprocess.Popen(
        heeding, stderr=subprocess.PIPE, start_new_session=True, **user.settings
    ) as process:
        while len(list((user.home / "out").rglob("*.xlsx"))) < 3 and process.poll() is None:
            time.sleep(0.01)
        os.killpg(process.pid, blow)
        said = process.communicate()[1]
    assert (process.returncode, "Traceback" in said, "Stopped after" in said) == (1, False, True)
    before = written(user)
    assert user.run(command)[0] == 0
    assert before.items() < written(user).items()


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize("accident", ["no room", "read-only"])
def test_a_run_that_cannot_write_says_so_and_loses_nothing(user, name, accident):
    command = [user.python, "-m", "xlregress", *COMMANDS[name]]
    assert user.run(command)[0] == 0
    before = written(user)
    if accident == "no room":
        status, said = user.run(["prlimit", "--fsize=3000", *command])
    else:
        user.run(["chmod", "-R", "a-w", "out"])
        status, said = user.run(command)
        user.run(["chmod", "-R", "u+w", "out"])
    assert (status, "Traceback" in said, "cannot be written" in said) == (1, False, True)
    assert "Excel" not in said
    assert written(user) == before
