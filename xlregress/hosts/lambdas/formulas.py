"""The formulas, as Excel's Name Manager shows them.

Excel's own functions do the statistics. These find the clean rows, and give an error wherever
the result could differ from the core's.
"""

from typing import NamedTuple

from xlregress.functions.arguments import key
from xlregress.functions.model import F_TEST_NAMES
from xlregress.stats import glossary


class Helper(NamedTuple):
    parameters: str
    purpose: str
    body: str


HELPERS = {
    "XLR_COUNT": Helper(
        "flags",
        "How many are TRUE in each row.",
        "MMULT(1*flags, SEQUENCE(COLUMNS(flags), 1, 1, 0))",
    ),
    "XLR_TABLE": Helper(
        "y, x",
        "y and x side by side, from the first row that holds anything to the last.",
        """LET(
        ys, IF(y="", "", y),
        xs, IF(x="", "", x),
        both, IF(ROWS(y)=1, TRANSPOSE(VSTACK(ys, xs)), HSTACK(ys, xs)),
        place, SEQUENCE(ROWS(both)),
        used, FILTER(place, XLR_COUNT(both<>"")>0),
        IF(MIN(ROWS(y), COLUMNS(y))>1, #VALUE!,
        FILTER(both, (place>=MIN(used))*(place<=MAX(used)))))""",
    ),
    "XLR_HAS_HEADING": Helper(
        "table",
        "Whether every column starts with a name.",
        """AND(OR(TAKE(table, 1)<>"NA"), MAP(TAKE(table, 1), LAMBDA(cell, AND(
        ISTEXT(cell), ISERROR(VALUE(cell)), AND(cell<>{"","TRUE","FALSE","N/A"}),
        OR(ISERROR(FIND(LEFT(cell), "0123456789+-−–($€£.,")),
            NOT(EXACT(UPPER(cell), LOWER(cell))))))))""",
    ),
    "XLR_SUMS_UP": Helper(
        "own, next, others",
        "Whether a row holds the totals of some others; or, with the next, their means and SDs.",
        """LET(
        sums, BYCOL(others, LAMBDA(cells, SUM(cells))),
        means, BYCOL(others, LAMBDA(cells, AVERAGE(cells))),
        spreads, BYCOL(others, LAMBDA(cells, STDEV(cells))),
        largest, BYCOL(others, LAMBDA(cells, MAX(MAX(cells), -MIN(cells)))),
        near, LAMBDA(row_of, target, room, ABS(row_of-target)<=ABS(room)),
        is_last, AND(own=next),
        is_telling, (ABS(own)>1.5*largest)+is_last*((own<>INT(own))+(ABS(own)>50)),
        is_total, AND(OR(near(own, sums, sums/500)*is_telling),
            near(own, sums, sums/10)+near(own, means, spreads/10)),
        is_pair, OR(AND(near(own, means, spreads/20), near(next, spreads, spreads/12)),
            AND(near(next, means, spreads/20), near(own, spreads, spreads/12)),
            AND(near(own, means, spreads/300), OR(own<>INT(own)))),
        OR(is_total, AND(NOT(is_last), ROWS(others)>3, is_pair)))""",
    ),
    "XLR_DATA": Helper(
        "table",
        "The complete rows. Text, a row of totals, or values too close together give an error.",
        """LET(
        body, IF(XLR_HAS_HEADING(table), DROP(table, 1), table),
        is_number, MAP(body, LAMBDA(cell, ISNUMBER(cell))),
        is_whole, XLR_COUNT(is_number)=COLUMNS(body),
        data, FILTER(body, is_whole),
        places, FILTER(SEQUENCE(ROWS(body)), is_whole),
        n, ROWS(places),
        at_foot, MAP(SEQUENCE(MIN(6, n), 1, n, -1), LAMBDA(i, IF(i<3, FALSE,
            XLR_SUMS_UP(CHOOSEROWS(data, i), CHOOSEROWS(data, MIN(i+1, n)),
                TAKE(body, INDEX(places, i, 1)-1))))),
        at_top, IF(n<4, FALSE, XLR_SUMS_UP(TAKE(data, 1), TAKE(data, 1), DROP(body, MIN(places)))),
        is_crowded, BYCOL(data, LAMBDA(cells, MAX(cells)-MIN(cells)<
            (MAX(cells)>MIN(cells))*MAX(ABS(cells))*IF(AND(cells=INT(cells)), 1E-12, 1E-07))),
        IF(SUM(1*(body<>""))>SUM(1*is_number), #VALUE!,
        IF(SUM(1*is_whole)<2, #DIV/0!,
        IF(OR(at_foot, at_top), #VALUE!,
        IF(OR(is_crowded), #NUM!, data)))))""",
    ),
    "XLR_PAIRS": Helper(
        "y, x",
        "The complete rows of y and one x that varies.",
        """LET(
        data, XLR_DATA(XLR_TABLE(y, x)),
        xs, CHOOSECOLS(data, -1),
        IF(MAX(xs)=MIN(xs), #DIV/0!, IF(COLUMNS(data)>2, #VALUE!, data)))""",
    ),
    "XLR_LINEST": Helper(
        "data, intercept, alpha",
        "LINEST, or an error if y is constant, the predictors are collinear, or digits are lost.",
        """LET(
        ys, CHOOSECOLS(data, 1),
        xs, DROP(data, 0, 1),
        stats, LINEST(ys, xs, intercept, TRUE),
        df, ROWS(xs)-COLUMNS(xs)-intercept,
        scatter, XLR_SCATTER(data, intercept),
        agreement, INDEX(stats, 5, 2)/SUMSQ(ys-TREND(ys, xs, xs, intercept)),
        is_blurred, IF(scatter<1E+10, TRUE, 1E+8*ABS(agreement-1)>1),
        errors, MAKEARRAY(1, COLUMNS(xs), LAMBDA(i, j, INDEX(stats, 2, COLUMNS(xs)+1-j))),
        sizes, BYCOL(xs, LAMBDA(cells,
            IF(intercept, DEVSQ(cells)+SUMSQ(cells)/1E+6, SUMSQ(cells)))),
        is_collinear, OR(INDEX(stats, 4, 2)<>df, errors^2*sizes>1E+6*INDEX(stats, 3, 2)^2),
        IF(OR(MAX(ys)=MIN(ys), df<1), #DIV/0!,
        IF(OR(AND(intercept<>0, intercept<>1), alpha<=0, alpha>0.5), #NUM!,
        IF(OR(is_collinear, AND(scatter>1, is_blurred)), #NUM!, stats))))""",
    ),
    "XLR_SCATTER": Helper(
        "data, intercept",
        "SS error, over the most that rounding alone could leave.",
        """LET(
        ys, CHOOSECOLS(data, 1),
        xs, DROP(data, 0, 1),
        at_zero, TREND(ys, xs, 0*xs, intercept),
        1E+28*SUMSQ(ys-TREND(ys, xs, xs, intercept))/SUMSQ(ys, at_zero))""",
    ),
}


def _line(expression: str) -> str:
    """Measured from their means, values such as dates keep their digits in any engine."""
    return f"""LET(
        data, IF(ISOMITTED(frequencies), XLR_PAIRS(y, x), #N/A),
        ys, CHOOSECOLS(data, 1),
        xs, CHOOSECOLS(data, -1),
        up, ys-AVERAGE(ys),
        across, xs-AVERAGE(xs),
        IF(ISERROR(SUM(data)), SUM(data), {expression}))"""


def _texts(*labels: str) -> str:
    return ", ".join(f'"{label}"' for label in labels)


_MODEL = f"""LET(
        is_plain, AND(ISOMITTED(weights), ISOMITTED(frequencies),
            IF(ISOMITTED(robust), TRUE, NOT(robust)), ISOMITTED(baseline)),
        constant, IF(ISOMITTED(intercept), 1, IF(intercept="", 1, 1*intercept)),
        level, IF(ISOMITTED(alpha), 0.05, IF(alpha="", 0.05, 1*alpha)),
        table, XLR_TABLE(y, x),
        data, XLR_DATA(table),
        stats, XLR_LINEST(data, constant, level),
        first, IF(NOT(is_plain), #N/A, IF(ISERROR(SUM(data)), SUM(data), INDEX(stats, 1, 1))),
        k, COLUMNS(data)-1,
        df, INDEX(stats, 4, 2),
        perfect, XLR_SCATTER(data, constant)<=1,
        f_value, IF(perfect, "{glossary.PERFECT_FIT}", INDEX(stats, 4, 1)),
        f_p, IF(perfect, "{glossary.PERFECT_FIT}", F.DIST.RT(f_value, k, df)),"""

_TEST_LABELS = list(dict.fromkeys(F_TEST_NAMES.values()))
_STAT_PLACES = {key(name): _TEST_LABELS.index(label) + 1 for name, label in F_TEST_NAMES.items()}

BODIES = {
    "PEARSON_R": _line("IF(MAX(ys)=MIN(ys), #DIV/0!, CORREL(up, across))"),
    "LSQ_SLOPE": _line("SLOPE(up, across)"),
    "LSQ_INTERCEPT": _line("AVERAGE(ys)-SLOPE(up, across)*AVERAGE(xs)"),
    "REG_FTEST": f"""{_MODEL}
        test, VSTACK(f_value, k, df, f_p, F.INV.RT(level, k, df)),
        word, IF(ISOMITTED(stat), "", SUBSTITUTE(SUBSTITUTE(stat, " ", ""), "-", "")),
        place, SUM((word={{{_texts(*_STAT_PLACES)}}})*
            {{{", ".join(map(str, _STAT_PLACES.values()))}}}),
        IF(ISERROR(first), first,
        IF(word="", HSTACK(VSTACK({_texts(*_TEST_LABELS)}), test),
        IF(place=0, #VALUE!,
        IF(ISNUMBER(INDEX(test, place, 1)), INDEX(test, place, 1), #DIV/0!)))))""",
    "MULTIREG": f"""{_MODEL}
        headed, XLR_HAS_HEADING(table),
        names, IF(headed, TRANSPOSE(DROP(TAKE(table, 1), 0, 1)), IF(k=1, "x", "x"&SEQUENCE(k))),
        estimates, MAKEARRAY(k+constant, 2, LAMBDA(i, j, INDEX(stats, j, k+constant+1-i))),
        b, CHOOSECOLS(estimates, 1),
        se, CHOOSECOLS(estimates, -1)*NOT(perfect),
        t, MAP(b, se, LAMBDA(own, error, IF(perfect, f_value, own/error))),
        p, MAP(t, LAMBDA(own, IF(perfect, f_value, T.DIST.2T(ABS(own), df)))),
        margin, T.INV.2T(level, df)*se,
        share, INDEX(stats, 3, 1),
        percent, ROUND(100*(1-level), 9)&"%",
        about, IF(constant, "", " (uncentred)"),
        IF(ISERROR(first), first, VSTACK(
            HSTACK({_texts(*glossary.term_headings(0.05)[:5])}, "Lower "&percent, "Upper "&percent),
            HSTACK(IF(constant, VSTACK("{glossary.INTERCEPT}", names), names),
                b, se, t, p, b-margin, b+margin),
            EXPAND(HSTACK(
                VSTACK("{glossary.N}", "R²"&about, "Adjusted R²"&about,
                    {_texts(glossary.RESIDUAL_SD, glossary.F, glossary.P, glossary.LEFT_OUT)}),
                VSTACK(ROWS(data), share, 1-(1-share)*(df+k)/df, INDEX(stats, 3, 2)*NOT(perfect),
                    f_value, f_p, ROWS(table)-headed-ROWS(data))), 7, 7, ""))))""",
}
