"""What each statistic is called, wherever it is shown."""

INTERCEPT = "Intercept"
N = "n"
RESIDUAL_SD = "Standard error of estimate"
STD_ERROR = "Standard error"
OWN_R_SQUARED = "R² on y’s scale"
F = "F"
P = "p"
DF_REGRESSION = "df regression"
DF_ERROR = "df error"
F_CRITICAL = "Critical F"
LEFT_OUT = "Rows left out"

PERFECT_FIT = "perfect fit"
NOT_ESTIMABLE = "not estimable"


def term_headings(alpha: float, *, robust: bool = False) -> list[str]:
    return ["Term", "Coefficient", hc3(STD_ERROR, robust), "t", P, *limits(alpha)]


def level(alpha: float) -> str:
    return f"{100 * (1 - alpha):.12g}%"


def limits(alpha: float) -> list[str]:
    return [f"Lower {level(alpha)}", f"Upper {level(alpha)}"]


def hc3(label: str, robust: bool) -> str:
    return f"{label} (HC3)" if robust else label


def r_squared(intercept: bool) -> str:
    return "R²" if intercept else "R² (uncentred)"


def adjusted_r_squared(intercept: bool) -> str:
    return f"Adjusted {r_squared(intercept)}"
