"""How the extension looks after its worker, with stand-ins that misbehave."""

import ast
import sys
import zipfile

import pytest
from click.testing import CliRunner

from xlregress.cli import main
from xlregress.hosts.libreoffice import link

START = """
import pickle, sys, time
open("starts", "a").write(".")
def say(word): pickle.dump(word, sys.stdout.buffer); sys.stdout.flush()
"""
ASKED = START + "say('ready'); pickle.load(sys.stdin.buffer)\n"


@pytest.mark.parametrize(
    ("program", "error", "starts"),
    [
        (START, link.NoWorkerError, 1),
        (START + "print('A greeting from some start-up file')", link.NoWorkerError, 1),
        (ASKED, link.NoAnswerError, 4),
        (ASKED + "time.sleep(99)", link.NoAnswerError, 4),
        (ASKED + "while True: say('busy'); time.sleep(0.01)", link.NoAnswerError, 2),
    ],
    ids=["ends", "babbles", "crashes", "hangs", "never finishes"],
)
def test_two_formulas_get_an_error_and_neither_waits_for_ever(
    program, error, starts, tmp_path, monkeypatch
):
    monkeypatch.setattr(link, "SILENT_SECONDS", 0.5)
    monkeypatch.setattr(link, "LONGEST_SECONDS", 0.2)
    own = link.Link([sys.executable, "-c", program], str(tmp_path), "")
    for _ in range(2):
        with pytest.raises(error):
            own.ask("anything")
    assert len((tmp_path / "starts").read_text()) == starts


def test_the_extension_needs_only_an_old_python_and_its_standard_library(tmp_path):
    result = CliRunner().invoke(main, ["install", "--host", "libreoffice", "--to", str(tmp_path)])
    assert result.exit_code == 0
    with zipfile.ZipFile(tmp_path / "xlregress.oxt") as archive:
        sources = [archive.read(name) for name in archive.namelist() if name.endswith(".py")]
    nodes = [n for text in sources for n in ast.walk(ast.parse(text, feature_version=(3, 8)))]
    names = {n.module for n in nodes if isinstance(n, ast.ImportFrom)}
    names |= {a.name for n in nodes if isinstance(n, ast.Import) for a in n.names}
    others = {"unohelper", "org.xlregress", "xlregress_link", "xlregress_settings"}
    assert names - sys.stdlib_module_names == others
