"""xlregress fit"""

import json
import math
from typing import Any

import click

from xlregress.cli.shared import data_options, model_from, reading
from xlregress.stats import Fit

_MODEL_FIELDS = (
    *("r", "r_squared", "adjusted_r_squared", "f", "f_p_value", "residual_sd"),
    *("df_regression", "df_error", "ss_regression", "ss_error", "ss_total"),
)
_CURVE_FIELDS = ("a", "b", "r_squared", "residual_sd")
_TERM_FIELDS = ("coefficient", "std_error", "t", "p", "lower_95", "upper_95")


@click.command()
@data_options
@click.option("--weights", metavar="COL", help="A column of weights, each 1 / variance.")
@click.option("--frequencies", metavar="COL", help="A column that counts each row's cases.")
@click.option("--robust", is_flag=True, help="Allow for unequal scatter (HC3 errors).")
@click.option("--json", "as_json", is_flag=True, help="Print every digit, as JSON.")
def fit(as_json: bool, **choices: Any) -> None:
    """Print the regression of y on x, from a text file or a workbook.

    Repeat --x for several predictors. For standard input, give - as DATA.
    """
    model = model_from(choices)
    with reading(choices) as source:
        result = model.fit(source.data)
    click.echo(json.dumps(_as_json(result), allow_nan=False) if as_json else result)


def _as_json(fit: Fit) -> dict[str, Any]:
    lower, upper = zip(*fit.confidence_limits(), strict=True)
    columns = (fit.coefficients, fit.std_errors, fit.t_values, fit.p_values, lower, upper)
    return {
        "n": fit.n,
        "y": fit.response,
        "equation": fit.equation,
        **{name: _defined(getattr(fit, name)) for name in _MODEL_FIELDS},
        "r_squared_centred": fit.intercept,
        "perfect_fit": fit.is_perfect,
        "weighted": fit.is_weighted,
        "robust": fit.is_robust,
        "curve": fit.curve
        and {
            "shape": fit.curve.shape,
            **{k: _defined(getattr(fit.curve, k)) for k in _CURVE_FIELDS},
        },
        "sums": fit.sums and {name: _defined(total) for name, total in fit.sums._asdict().items()},
        "terms": [
            {"name": name, **dict(zip(_TERM_FIELDS, map(_defined, numbers), strict=True))}
            for name, *numbers in zip(fit.terms, *columns, strict=True)
        ],
        "left_out": [{"row": row, "reason": reason} for row, reason in fit.left_out],
    }


def _defined(value: float) -> float | None:
    return value if math.isfinite(value) else None
