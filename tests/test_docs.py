"""What the documents show is what the product does."""

import doctest
import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.same_workbook import parts
from xlregress.cli import main

PROJECT = Path(__file__).parent.parent
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    shutil.copytree(PROJECT / "workbooks", tmp_path / "workbooks")
    monkeypatch.chdir(tmp_path)


def test_the_readmes_command_rebuilds_the_example_workbook():
    command = re.search(r"^python run\.py (report .*)", PAGES[0].read_text("utf-8"), re.M)[1]
    assert CliRunner().invoke(main, shlex.split(command)).exit_code == 0
    assert parts("workbooks/absences.xlsx") == parts(PROJECT / "workbooks" / "absences.xlsx")


def test_the_example_workbooks_are_what_their_plan_builds():
    assert CliRunner().invoke(main, ["build", "workbooks/plan.toml"]).exit_code == 0
    for path in Path("workbooks").glob("*.xlsx"):
        assert parts(path) == parts(PROJECT / path), "Run xlregress build workbooks/plan.toml"


def test_the_plan_in_the_docs():
    text = (PROJECT / "docs" / "plans.md").read_text("utf-8")
    Path("plan.toml").write_text(re.search(r"```toml\n(.*?)```", text, re.S)[1])
    shutil.copytree("workbooks", "marks")
    lines = Path("workbooks/study.csv").read_text().splitlines()
    Path("school.xlsx").write_text(
        "\n".join([f"Class,{lines[0]}", *(f"3B,{line}" for line in lines[1:])])
    )
    assert CliRunner().invoke(main, ["build", "plan.toml"]).stdout.startswith("Wrote 3 of 3")


def test_the_instructors_guide():
    text = (PROJECT / "docs" / "coursework.md").read_text("utf-8")
    Path("week3.toml").write_text(re.search(r"```toml\n(.*?)```", text, re.S)[1], "utf-8")
    Path("class.csv").write_text("id,name\n1,First\n2,Second\n")
    assign, mark = map(shlex.split, re.findall(r"^xlregress (.*)", text, re.M))
    assert CliRunner().invoke(main, [*assign, "--plan", "week3.toml"]).exit_code == 0
    shutil.copytree("week3/papers", "returned")
    assert CliRunner().invoke(main, mark).stdout.startswith("Of 2 students: 2 blank.")
    assert len(list(Path("grades-feedback").glob("*.xlsx"))) == 2


def test_what_comes_from_the_registry_is_up_to_date(tmp_path):
    fresh = tmp_path / "fresh"
    for folder in ("docs", "vba_shim", "workbooks"):
        (fresh / folder).mkdir(parents=True)
    runpy.run_path(str(PROJECT / "generate.py"))["generate"](fresh)
    paths = sorted(fresh.glob("*/*"))
    assert len(paths) == 5
    for path in paths:
        read = parts if path.suffix == ".xlsx" else lambda text: text.read_text("utf-8")
        assert read(path) == read(PROJECT / path.relative_to(fresh)), "Run generate.py"


def test_commands_print_what_the_docs_show():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    shown = re.findall(r"^\$ xlregress (.*)\n((?:.*\n)*?)```", text, re.M)
    assert shown
    for command, output in shown:
        assert CliRunner().invoke(main, shlex.split(command)).output == output


def test_python_examples():
    text = (PROJECT / "docs" / "python.md").read_text("utf-8").replace("```", "\n")
    test = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
