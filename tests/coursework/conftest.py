import csv

import pytest

from tests.coursework.students import run, stored


class Class:
    def __init__(self, place, count, plan=""):
        self.place, self.folder, self.returned = place, place / "class", place / "returned"
        self.returned.mkdir()
        self.result = self.assign([(f"s{i:03}", f"Student {i}") for i in range(count)], plan)

    def assign(self, roster, plan=""):
        with (self.place / "roster.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("id", "name"), *roster])
        (self.place / "plan.toml").write_text(f"version = 1\n{plan}", "utf-8")
        options = ["--plan", self.place / "plan.toml"] * bool(plan)
        return run(
            "assign",
            "--roster",
            self.place / "roster.csv",
            "-o",
            self.folder,
            "--jobs",
            1,
            *options,
        )

    @property
    def students(self):
        return stored(self.folder)["students"]

    def paper(self, student):
        return self.folder / "papers" / f"{student['file']}.xlsx"

    def key(self, student):
        return self.folder / "keys" / f"{student['file']} key.xlsx"

    def mark(self):
        """The gradebook's rows."""
        self.result = run("mark", self.folder, self.returned, "-o", self.place / "out", "--jobs", 1)
        assert self.result.exit_code == 0, self.result.output
        with (self.place / "out" / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))


@pytest.fixture
def issue(tmp_path, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda _: "seeded")
    return lambda count, plan="": Class(tmp_path, count, plan)
