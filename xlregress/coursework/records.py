"""What is issued. These fields are those of the stored class set, so see `store` first."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Assignment:
    """What every paper says."""

    title: str
    story: str
    x_name: str
    y_name: str
    method: str
    notation: str
    alpha: float
    marks: dict[str, float | None]  # for each topic that is asked; None is one for each answer
    formulas: bool
    practice: bool


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    decimals: int


@dataclass(frozen=True)
class Recipe:
    """How each paper's data are drawn: from two scales, or from the rows of a pool."""

    n: int
    r: list[float] | None  # the least and the most
    x: Scale | None
    y: Scale | None
    pool: list[list[float]] | None  # each x and y


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    code: str  # printed on the paper
    file: str  # the stem of each file's name
    x: list[float]
    y: list[float]
    new_x: float

    @property
    def pairs(self) -> list[tuple[float, float]]:
        return list(zip(self.x, self.y, strict=True))


@dataclass(frozen=True)
class Question:
    name: str  # of its result in the report
    label: str  # by which its answer is found on a returned paper
    place: str  # "column", "sum" or "step"
    topic: str
    marks: float


@dataclass(frozen=True)
class ClassSet:
    secret: str
    assignment: Assignment
    recipe: Recipe
    questions: list[Question]
    students: list[Student]
