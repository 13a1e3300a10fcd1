"""The F and t tests in full."""

from xlregress.report.algebra.expression import Expr, Quantity, call, join, phrase, when
from xlregress.report.paper.blocks import Block, Line, column_heads, gap, heading, labelled
from xlregress.report.sheets import summaries
from xlregress.report.sheets.intervals import clear_of_one, line_intervals
from xlregress.report.sheets.writer import PLAIN_WIDTHS, Draft, Writer, opening
from xlregress.report.working.inference import TINY_P
from xlregress.report.working.line import FittedLine
from xlregress.report.working.steps import Section

NAME = "Tests"
_MOST_NAMED = 4  # coefficients in a hypothesis


def drafts(writer: Writer) -> list[Draft]:
    fit = writer.fit
    note = (
        "These assume that the rows are independent, and that the errors are normal with the same "
        "spread throughout. The plots of the residuals help to judge that."
    )
    alpha, f_test = writer.alpha_line(NAME), _f_test(writer)
    if isinstance(fit, FittedLine):
        rest = [*_t_test(writer, fit), *line_intervals(writer, fit)]
    else:
        rest = [_coefficients(writer)]
    anova = [
        *heading(
            "Analysis of variance",
            "A mean square (MS) is a sum of squares (SS) over its degrees of freedom (df).",
        ),
        column_heads("Source", ["df", "SS", "MS", "F", "p"]),
        *summaries.anova(writer, ("Regression", "Error", "Total")),
    ]
    top = opening(phrase("Could chance explain the fit to {y}?", y=fit.y.name), note)
    return [Draft(NAME, PLAIN_WIDTHS, top, [[gap(), alpha], anova, *f_test, *rest])]


def _hypotheses(writer: Writer) -> list[Line]:
    fit = writer.fit
    if not fit.has_intercept:
        null = phrase("Every β is 0. The population’s mean {y} is 0 whatever x is.", y=fit.y.name)
        return [labelled("H₀:", null), labelled("H₁:", "At least one β is not 0.")]
    if isinstance(fit, FittedLine):
        beta = fit.symbols.true_slope
        null = phrase(
            "{beta} = 0. In the population, the line of {y} on {x} is level, and so their "
            "correlation ρ is 0.",
            beta=beta,
            y=fit.y.name,
            x=fit.x.name,
        )
        return [labelled("H₀:", null), labelled("H₁:", f"{beta} ≠ 0. It slopes up or down.")]
    betas = [term.coefficient.symbol.replace("b", "β") for term in fit.slopes]
    betas = betas if len(betas) <= _MOST_NAMED else [*betas[:2], "…", betas[-1]]
    null = phrase(
        "{betas} = 0. In the population, no term helps to predict {y}.",
        betas=" = ".join(betas),
        y=fit.y.name,
    )
    return [labelled("H₀:", null), labelled("H₁:", "At least one of them is not 0.")]


def _f_test(writer: Writer) -> list[Block]:
    inference, fit = writer.inference, writer.fit
    df = phrase(
        "df₁ = {first}, and df₂ = {second}",
        first=writer.text(inference.df_regression),
        second=writer.text(inference.df_error),
    )
    statistic = [
        *heading(
            "The F test",
            "F compares the variation that the fit accounts for with the scatter about it.",
        ),
        *_hypotheses(writer),
        labelled(
            "df:",
            when(
                fit.ok,
                join(df, f": that is n − {len(fit.terms)}, since each coefficient uses up one."),
            ),
        ),
    ]
    results = [inference.ms_regression, inference.ms_error, inference.f]
    if isinstance(fit, FittedLine) and fit.has_intercept:
        needs = clear_of_one(writer, fit)
        results.append(
            writer.steps.add("F", "f_from_r", f_from_r(fit), *needs, zero_if=fit.is_flat)
        )
    return [
        [*statistic, *writer.working(results)],
        _decision(writer, "F", inference.f_critical, inference.f_p),
    ]


def _decision(writer: Writer, letter: str, critical: Quantity, p: Quantity) -> Block:
    inference, fit = writer.inference, writer.fit
    rejects = inference.is_significant(p)
    p_text = when(p.equals(TINY_P), "p", join("p = ", writer.text(p)))
    size = "|t|" if letter == "t" else letter
    alpha = writer.quotes.figure(inference.alpha).text
    decision = when(
        rejects,
        phrase(
            "{size} is above its critical value, and {p} is below α = {alpha}. Reject H₀.",
            size=size,
            p=p_text,
            alpha=alpha,
        ),
        phrase(
            "{size} is not above its critical value, and {p} is not below α = {alpha}. Do "
            "not reject H₀.",
            size=size,
            p=p_text,
            alpha=alpha,
        ),
    )
    purpose = f"p is the chance that {size} would be at least this large, if H₀ were true."
    if letter == "t":
        purpose += " It is two-sided. If your H₁ is one-sided and the slope goes its way, halve p."
    else:
        purpose += " A small one may have an E: 5E-7 is 0.0000005."
    return writer.section(
        Section("Its critical value, p and the decision", purpose, [critical, p]),
        gap(4),
        labelled(
            "Decision:", when(inference.can_test, decision, when(fit.ok, "None can be made."))
        ),
        *writer.conclusion(when(inference.can_test, _meaning(writer, rejects), inference.obstacle)),
    )


def _meaning(writer: Writer, rejects: Expr) -> Expr:
    """It never claims a cause, or that H₀ is true."""
    fit = writer.fit
    if not fit.has_intercept:
        return when(
            rejects,
            phrase(
                "The data give evidence against the idea that the mean {y} is 0 throughout. "
                "That shows a relationship only if the true fit goes through the origin: a y "
                "that is merely far from 0 would give the same result.",
                y=fit.y.name,
            ),
            phrase(
                "The data do not give enough evidence that the mean {y} differs from 0.",
                y=fit.y.name,
            ),
        )
    kind = "a linear relationship" if len(fit.slopes) == 1 else "a relationship"
    others = fit.used[0].name if len(fit.used) == 1 else "the predictors, taken together"
    between = phrase("{kind} between {y} and {others}", kind=kind, y=fit.y.name, others=others)
    return when(
        rejects,
        phrase(
            "The data give evidence of {between}. That does not show cause and effect.",
            between=between,
        ),
        phrase(
            "The data do not give enough evidence of {between}. That does not show that "
            "there is none.",
            between=between,
        ),
    )


def f_from_r(line: FittedLine) -> Expr:
    return line.strength**2 * (line.n - 2) / (1 - line.strength**2)


def t_from_r(writer: Writer, line: FittedLine) -> Quantity:
    working = line.strength * call("SQRT", line.n - 2) / call("SQRT", 1 - line.strength**2)
    needs = clear_of_one(writer, line)
    return writer.steps.add("t", "t_from_r", working, *needs, zero_if=line.is_flat)


def _t_test(writer: Writer, line: FittedLine) -> list[Block]:
    inference, steps = writer.inference, writer.steps
    slope = inference.estimates[-1]
    results = [slope.std_error, slope.t]
    if line.has_intercept:
        results.append(t_from_r(writer, line))
    results.append(steps.add("F", "t_squared", slope.t**2, *inference.testable))
    purpose = (
        "t counts how many standard errors the slope lies from 0. With one predictor it is the "
        "F test over again, and t² = F. s is the standard error of estimate."
    )
    count = join(f"n − {len(line.terms)} = ", writer.text(inference.df_error))
    df = labelled("df:", when(line.ok, count))
    statistic = [
        *heading("The t test", purpose),
        *_hypotheses(writer),
        df,
        *writer.working(results),
    ]
    return [statistic, _decision(writer, "t", inference.t_critical, slope.p)]


def _coefficients(writer: Writer) -> Block:
    inference = writer.inference
    purpose = (
        "Each tests H₀: β = 0 against H₁: β ≠ 0, with the other terms kept in the fit. "
        "t = b / SE, where SE is s times the root of the term’s entry on the diagonal of (XᵀX)⁻¹"
        f"{' once any coding is undone' if writer.fit.coded else ''}. "
        "The interval is b ± t*·SE."
    )
    critical = writer.lines(inference.t_critical)
    heads: list[Expr | str] = ["b", "SE", "t", "p", *summaries.limit_heads(writer)]
    rows = [Line(slots) for slots in summaries.coefficients(writer)]
    return [
        *heading("The t tests and intervals", purpose),
        *critical,
        gap(4),
        column_heads("Term", heads),
        *rows,
        *(_verdicts(writer) if writer.fit.has_intercept else []),
    ]


def _verdicts(writer: Writer) -> list[Line]:
    inference, fit = writer.inference, writer.fit
    lines = [gap(4)]
    for estimate in inference.estimates[fit.has_intercept :]:
        name = estimate.term.name
        words = when(
            inference.is_significant(estimate.p),
            phrase(
                "Reject H₀. There is evidence that {name} helps to predict {y}, beyond the "
                "other terms.",
                name=name,
                y=fit.y.name,
            ),
            phrase(
                "Do not reject H₀. There is not enough evidence that {name} adds to the other "
                "terms, though it may.",
                name=name,
            ),
        )
        beta = estimate.term.coefficient.symbol.replace("b", "β")
        lines.append(labelled(f"{beta}:", when(inference.can_test, words)))
    return lines
