import shutil
from pathlib import Path

import openpyxl
import pytest

from tests.coursework.students import answer_cells, hand_in, run, three_figures, work
from tests.engines import Shown, printed
from xlregress.coursework import mistakes

FULL = 26
# Each mistake's first wrong step, its diagnosis, and the marks that it costs.
MISTAKES = {
    "slip": ("Column xy, row 3", "", 1 / 8),
    "swapped": ("1. b", mistakes.SWAPPED, 1),
    "swapped throughout": ("Column x², row 1", mistakes.SWAPPED, None),
    "square of sum": ("Σx²", mistakes.SQUARE_OF_SUM, 1),
    "sum of squares": ("1. b", mistakes.SUM_OF_SQUARES, 1),
    "sign": ("1. b", mistakes.SIGN, 1),
    "n": ("4. sx", mistakes.N_FOR_N_LESS_ONE, 1),
    "no root": ("4. sx", mistakes.NO_ROOT, 1),
    "not squared": ("11. r²", mistakes.NOT_SQUARED, 1),
    "regression df": ("12. MSR", mistakes.REGRESSION_DF, 1),
    "residual variance": ("13. MSE", mistakes.RESIDUAL_VARIANCE, 1),
    "misprinted f": ("14. F", mistakes.MISPRINTED_F, 1),
    "misprinted t": ("16. t", mistakes.MISPRINTED_T, 1),
    "one tail": ("17. t*", mistakes.ONE_TAIL, 1),
}


def test_a_class_that_saves_through_libreoffice(issue, libreoffice, tmp_path):
    course = issue(len(MISTAKES) + 4)
    perfect, rounding, blank, absent, *others = course.students
    work_of = {
        perfect["id"]: work(perfect),
        rounding["id"]: work(rounding, keep=three_figures),
        blank["id"]: {},
    }
    work_of |= {s["id"]: work(s, mistake) for s, mistake in zip(others, MISTAKES, strict=True)}
    typed = [
        hand_in(course.paper(s), tmp_path / "typed" / f"homework ({i}).xlsx", work_of[s["id"]])
        for i, s in enumerate(course.students)
        if s != absent
    ]
    libreoffice.convert(typed[::2], course.returned, "xlsx")
    libreoffice.convert(typed[1::2], course.returned, "ods")
    rows = course.mark()
    assert [(row["Status"], row["Score"], row["First wrong step"]) for row in rows[:4]] == [
        ("marked", "26", ""),
        ("marked", "26", ""),
        ("blank", "0", ""),
        ("missing", "", ""),
    ]
    for row, (step, words, cost) in zip(rows[4:], MISTAKES.values(), strict=True):
        assert (row["First wrong step"], row["Mistake"]) == (step, words)
        assert cost is None or float(row["Score"]) == round(FULL - cost, 2), step

    path = tmp_path / "out" / "feedback" / f"{others[1]['file']} feedback.xlsx"
    said = " ".join(Shown(path).texts())
    assert "You scored 25 out of 26. The first wrong step is “1. b”. x and y are swapped." in said
    assert "Follows from your earlier answer" in said
    sheets = [path, tmp_path / "out" / "grades.xlsx", course.paper(perfect), course.key(perfect)]
    for pdf in libreoffice.convert([*sheets, course.folder / "answers.xlsx"], tmp_path, "pdf"):
        assert "##" not in printed(pdf), pdf.name


@pytest.mark.parametrize(
    "plan", ["n = 6\nr = [-0.99, -0.3]", "n = 25\n[x]\nrange = [0.1, 0.9]\ndecimals = 2"]
)
def test_rounding_to_three_figures_costs_nothing_and_five_percent_does(issue, plan):
    course = issue(25, plan)
    for student in course.students:
        hand_in(
            course.paper(student),
            course.returned / f"{student['id']}.xlsx",
            work(student, keep=three_figures),
        )
    assert {row["Score"] for row in course.mark()} == {"26"}
    for student in course.students:
        answers = work(student)
        hand_in(
            course.paper(student),
            course.returned / f"{student['id']}.xlsx",
            answers | {"b": answers["b"] * 1.05},
        )
    assert {(row["Score"], row["First wrong step"]) for row in course.mark()} == {("25", "1. b")}


@pytest.mark.parametrize("method", ["sums", "deviations", "z-scores"])
def test_the_keys_answers_have_full_marks_by_every_method(issue, method):
    course = issue(2, f'method = "{method}"\nnotation = "ax+b"\n[marks]\ntable = 5\nline = 3')
    for student, keep in zip(course.students, (float, three_figures), strict=True):
        key = answer_cells(openpyxl.load_workbook(course.key(student)).active)
        exact = ("Σx", "Σy", *["xy", "x²", "y²", "Σxy", "Σx²", "Σy²"] * (method == "sums"))

        def written(symbol, cell, keep=keep, exact=exact):
            return (
                cell.value if symbol in exact or isinstance(cell.value, str) else keep(cell.value)
            )

        answers = {
            s: [written(s, c) for c in own] if isinstance(own, list) else written(s, own)
            for s, own in key.items()
        }
        hand_in(course.paper(student), course.returned / f"{student['id']}.xlsx", answers)
    assert [(row["Percent"], row["table"], row["line"]) for row in course.mark()] == [
        ("100", "5", "3")
    ] * 2


def test_formulas_inserted_rows_and_answers_typed_as_text(issue, libreoffice, tmp_path):
    course = issue(1)
    (student,) = course.students
    answers = work(student)
    answers |= {
        "r": f"r = {answers['r']:.3f}".replace(".", ","),
        "r²": f"{answers['r²']:.1%}",
        "Reject H₀?": "Reject",
    }
    cells = answer_cells(openpyxl.load_workbook(course.paper(student)).active)
    first, last = (cells["xy"][end].row for end in (0, -1))
    answers |= {
        "xy": [f"=B{i}*C{i}" for i in range(first, last + 1)],
        "b": f"=SLOPE(C{first}:C{last},B{first}:B{last})",
    }
    typed = hand_in(course.paper(student), course.returned / "mine.xlsx", answers)
    assert [course.mark()[0][column] for column in ("Status", "Score")] == ["uncalculated", ""]
    shutil.move(typed, tmp_path / "mine.xlsx")
    inserts = f"""sheet.Rows.insertByIndex({last + 6}, 3) : sheet.Rows.insertByIndex({last}, 1)
        sheet.Rows.insertByIndex({first}, 1) : sheet.Rows.insertByIndex(0, 2)
        sheet.Columns.insertByIndex(0, 1)
        sheet.Name = "Mine" : book.Sheets.insertNewByName("Notes", 0)"""
    libreoffice.edit(tmp_path / "mine.xlsx", inserts, course.returned)
    assert [course.mark()[0][column] for column in ("Status", "Score")] == ["marked", "26"]


def test_every_trouble_is_listed_and_none_is_a_zero(issue):
    course = issue(8)
    twice, same, changed, nameless, damaged, unlabelled, wordy, keyed = course.students

    def give(student, name, changes=None, edit=None):
        return hand_in(
            course.paper(student), course.returned / name, work(student) | (changes or {}), edit
        )

    def put(address, value):
        return lambda book: book.active.__setitem__(address, value)

    def easier(book):
        answer_cells(book.active)["xy"][0].offset(0, -1).value = 0

    give(twice, "first.xlsx"), give(twice, "late/second.xlsx", {"r²": 5})
    give(same, "a.xlsx"), give(same, "b.xlsx")
    give(changed, "c.xlsx", edit=easier)
    give(nameless, "d.xlsx", edit=put("A3", None))
    path = give(damaged, f"{damaged['id']}_final.xlsx")
    path.write_bytes(path.read_bytes()[:900])
    give(
        unlabelled,
        "e.xlsx",
        edit=lambda book: setattr(answer_cells(book.active)["F"].offset(0, -1), "value", None),
    )
    give(wordy, "f.xlsx", {"F": "see my notes"})
    shutil.copy(course.key(keyed), course.returned / "g.xlsx")
    (course.returned / "photo.jpg").write_bytes(bytes(range(256)))
    (course.returned / "~$a.xlsx").write_bytes(b"a lock")

    rows = course.mark()
    assert [(row["Status"], row["Score"]) for row in rows] == [
        ("duplicate", ""),
        ("marked", "26"),
        ("check", "26"),
        ("marked", "26"),
        ("unreadable", ""),
        ("unreadable", ""),
        ("check", "25"),
        ("missing", ""),
    ]
    assert "first.xlsx would score 26. late/second.xlsx would score 25." in rows[0]["Notes"]
    strays = dict(
        row[:2] for row in Shown(course.place / "out" / "grades.xlsx").rows("Other files")[2:]
    )
    assert list(strays) == ["g.xlsx", "photo.jpg"]
    for words in (
        "The data were changed",
        "damaged",
        '"14. F =" has been changed',
        "key to paper",
        "Missing: s007",
    ):
        assert words in course.result.output


def test_what_real_students_do(issue):
    course = issue(7)
    zeros, ones, own_line, misplaced, wordy, sorter, copier = course.students

    def give(student, answers, edit=None, name=None):
        hand_in(
            course.paper(student), course.returned / f"{name or student['id']}.xlsx", answers, edit
        )

    steps = [symbol for symbol in work(zeros) if symbol[0] not in "Σxy" or symbol == "y′"][:-1]
    give(zeros, dict.fromkeys(steps, 0))
    give(ones, dict.fromkeys(steps, 1))
    w, pairs = work(own_line), zip(own_line["x"], own_line["y"], strict=True)
    give(
        own_line,
        w | {"a": w["a"] + 3, "SSE": sum((y - w["a"] - 3 - w["b"] * x) ** 2 for x, y in pairs)},
    )
    give(
        misplaced, {}, lambda book: setattr(answer_cells(book.active)["b"].offset(1), "value", 2.5)
    )
    w = work(wordy)
    words = {
        "Σxy": f"{w['Σxy']:,.0f}",
        "y′": f"{w['y′']:.2f} marks",
        "sx": f"{w['sx']:.3g} (3 s.f.)",
    }
    give(wordy, w | words | {"t*": "t* = +/-2.447", "Reject H₀?": 1})

    def reverse(book):
        rows = [
            [cell.offset(0, j) for j in range(-2, 3)] for cell in answer_cells(book.active)["xy"]
        ]
        for row, values in zip(rows, [[c.value for c in row] for row in rows][::-1], strict=True):
            for cell, value in zip(row, values, strict=True):
                cell.value = value

    give(sorter, work(sorter), reverse)
    give(sorter, work(sorter), reverse, name=copier["id"])
    rows = course.mark()
    assert [(row["Status"], row["Score"]) for row in rows] == [
        *[("marked", "0")] * 2,
        ("marked", "25"),
        ("check", "0"),
        ("marked", "26"),
        ("check", "26"),
        ("missing", ""),
    ]
    assert all("named for s006, but is the paper of s005" in row["Notes"] for row in rows[5:])


def test_a_gradebook_that_was_edited_is_kept(issue):
    course = issue(1)
    (course.returned / "notes.txt").write_text("Late")
    course.mark(), course.mark()
    grades = course.place / "out" / "grades.csv"
    grades.write_bytes(edited := grades.read_bytes().replace(b"missing", b"excused"))
    result = run("mark", course.folder, course.returned, "-o", course.place / "out")
    assert (result.exit_code, grades.read_bytes()) == (1, edited)
    assert run("mark", course.folder, course.returned, "-o", grades, "--force").exit_code == 0


def test_a_class_set_of_version_1_can_still_be_marked(tmp_path):
    old = Path(__file__).with_name("version_1")
    assert run("mark", old, old / "returned", "-o", tmp_path / "grades.csv").exit_code == 0
    assert ",marked,25,26,96.2,4. sx,n is used for n − 1.," in (tmp_path / "grades.csv").read_text(
        "utf-8"
    )


@pytest.mark.parametrize("method", ["sums", "deviations"])
def test_a_practice_paper_says_right_or_wrong(issue, libreoffice, tmp_path, method):
    course = issue(1, f'practice = true\nmethod = "{method}"')
    (student,) = course.students
    answers = work(student, keep=three_figures)
    cells = answer_cells(openpyxl.load_workbook(course.paper(student)).active)
    answers = {symbol: answer for symbol, answer in answers.items() if symbol in cells}
    right = hand_in(course.paper(student), tmp_path / "right.xlsx", answers)
    wrong = hand_in(
        course.paper(student),
        tmp_path / "wrong.xlsx",
        answers | {"b": answers["b"] * 1.15, "Σx": 1, "a": "?"},
    )
    paths = libreoffice.recalculate([right, wrong, course.paper(student)], course.returned)
    right, wrong, blank = ("".join(Shown(path).texts()) for path in paths)
    count = sum(len(a) if isinstance(a, list) else 1 for a in answers.values())
    assert [
        (text.count("✓") + text.count("≈"), text.count("✗")) for text in (right, wrong, blank)
    ] == [
        (count, 0),
        (count - 3, 3),
        (0, 0),
    ]
    paths[1].unlink(), paths[2].unlink()
    assert course.mark()[0]["First wrong step"] == ""


def test_an_answer_that_rounding_has_moved_keeps_its_marks_and_is_told_so(issue, tmp_path):
    (tmp_path / "pool.csv").write_text("x,y\n10,2.6\n20,3.9\n30,4.7\n40,5.9\n50,6.9\n")
    course = issue(1, 'n = 4\ndata = "pool.csv"')
    (student,) = course.students
    b = round(work(student)["b"], 2)  # of about 0.106
    a = (sum(student["y"]) - b * sum(student["x"])) / 4
    hand_in(course.paper(student), course.returned / "own.xlsx", {"b": b, "a": a})
    assert course.mark()[0]["line"] == "2"
    (path,) = (tmp_path / "out" / "feedback").glob("*.xlsx")
    comments = [text for text in Shown(path).texts() if text.startswith("Right.")]
    assert ["earlier rounding has moved it" in text for text in comments] == [False, True]
