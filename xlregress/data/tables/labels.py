"""The words that mark a row as a summary, such as Total or Class average, and what each means."""

import re
from collections.abc import Sequence

from xlregress.data.cells import Cells, by_shape

_TOTAL = (
    r"(grand |sub-? ?)?totals?|sums?|summe|gesamt|insgesamt|somme|suma|soma|totale|totaal|razem"
    r"|итого|всего|合计|合計|总计|[Σ∑]\w?"
)
_MEAN = (
    r"means?|averages?|avg|mittelwert|durchschnitt|moyenne|promedio|média|gemiddelde|среднее"
    r"|平均\w?|\w\u0304|ȳ"  # a letter with a bar over it
)
_RESULT = (
    r"prediction|slope|gradient|(y-)?intercept|correlation|covariance"
    r"|r[-^ ]?(²|squared?)|r\^2|pearson.{0,4}"
)
_OUT_OF = r"points possible|out of|full marks|max(imum)?\.? (marks?|points|score)"
_UNCHECKED = r"cv|ci|iqr|mode|skew(ness)?|kurt(osis)?|quartile|percentile"
_MEANINGS = {  # what a label's words may stand for; the first that is found decides
    r"sums? of squ\w+|ss": ("sum of squares", "sum of squared deviations"),
    _TOTAL: ("sum",),
    r"sem?|st(andar)?d?\.? ?err(or)?": ("standard error",),
    r"sd|std|st(andar)?d?\.? ?dev(iation)?": ("sd", "population sd"),
    r"var(iance)?": ("variance", "population variance"),
    f"{_MEAN}|median?": ("mean", "median"),
    r"min(imum)?|lowest": ("minimum",),
    r"max(imum)?|highest": ("maximum",),
    r"range": ("range",),
    r"count|n": ("count",),
    r"overall|all|n ?= ?\d+": ("sum", "mean"),
    _RESULT: (),
    _OUT_OF: (),
    _UNCHECKED: (),
}
_WORDS = "|".join(_MEANINGS)
_ANY_LABEL = re.compile(rf"(?<!\w)(?:{_WORDS})(?!\w)", re.IGNORECASE)
# A label that can hardly be anything else, so that a row with it is never quietly taken for data.
_PLAIN_LABEL = re.compile(
    rf"\W*(?:(?P<total>{_TOTAL})|(?P<mean>{_MEAN})|(?P<result>{_RESULT})|{_WORDS})\W*(\(.*\)\s*)?",
    re.IGNORECASE,
)
_LONGEST_LABEL = 200


def is_label(cell: object) -> bool:
    """Whether a cell is such a word and no more."""
    return type(cell) is str and len(cell) < _LONGEST_LABEL and bool(_PLAIN_LABEL.fullmatch(cell))


def plainly(label: str) -> str | None:
    """Which of total, mean and result the label is, if it is that and no more."""
    match = _PLAIN_LABEL.fullmatch(label)
    return next((sort for sort in ("total", "mean", "result") if match and match[sort]), None)


def is_never_a_name(label: str) -> bool:
    return plainly(label) == "total" or bool(re.fullmatch(_OUT_OF, label.strip(), re.IGNORECASE))


def is_statistic(label: str) -> bool:
    """Unlike Max, Min or N, which may be somebody."""
    names = set(meaning(label))
    is_spread = not names or not names.isdisjoint({"sd", "variance", "standard error"})
    return "mean" in names or (is_spread and is_label(label))


def labels_among(cells: Cells) -> dict[int, str]:
    """The cells that have such a word in them, by their index."""
    labels: dict[int, str] = {}
    for rows in by_shape(cells):  # a million IDs have only a few shapes
        first = cells[rows[0]]
        if type(first) is str and len(first) < _LONGEST_LABEL and _ANY_LABEL.search(first):
            labels |= {row: cells[row] for row in rows.tolist()}
    return labels


def meaning(label: str) -> Sequence[str]:
    """The statistics that a row with this label may hold."""
    found = (
        names
        for words, names in _MEANINGS.items()
        if re.search(rf"(?i)(?<!\w)({words})(?!\w)", label)
    )
    return next(found, ())


def is_total(label: str) -> bool:
    return meaning(label) == ("sum",)
