"""Small data sets whose answers are known from R 4.2."""

ABSENCES = [6, 2, 15, 9, 12, 5, 8]
GRADE = [82, 86, 43, 74, 58, 90, 78]
HOURS = [5, 9, 1, 6, 2, 8, 4]
GRADES_CSV = "Subject,Absences,Grade\n" + "".join(
    f"{name},{x},{y}\n" for name, x, y in zip("ABCDEFG", ABSENCES, GRADE, strict=True)
)
GRADE_LINE = (102.49253731343, -3.62189054726)

# The line is 2.2 + 0.6x.
X = [1, 2, 3, 4, 5]
Y = [2, 4, 5, 4, 5]
Z = [1, 3, 4, 2, 5]


def column(cells):
    """What a one-column range holds."""
    return [[cell] for cell in cells]


def rows(*columns):
    return [list(row) for row in zip(*columns, strict=True)]


def changed(cells, index, value):
    return [value if i == index else cell for i, cell in enumerate(cells)]
