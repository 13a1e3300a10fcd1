"""Each function beside statsmodels or scipy, on generated data with gaps and ties."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats
from statsmodels.multivariate.manova import MANOVA
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.outliers_influence import OLSInfluence, variance_inflation_factor
from statsmodels.stats.stattools import durbin_watson

from xlregress import functions as f

MODEL = "y ~ a + b + C(g)"
ORDER = [0, 3, 4, 1, 2]  # statsmodels puts the categories first


class Data:
    """`frame` is the complete rows, and `cells` gives ranges that have the gaps too."""

    def __init__(self, seed, n):
        rng = np.random.default_rng(seed)
        a, b, g = rng.integers(1, 12, n) * 1.0, rng.lognormal(1, 0.5, n), rng.permutation(n) % 3
        y = (30 + a - b + g + rng.normal(0, 1 + a / 4, n)).round(1)
        self.whole = pd.DataFrame({"y": y, "a": a, "b": b, "g": np.array(list("PQR"))[g]})
        self.whole["y2"], self.whole["w"] = b + rng.normal(0, 2, n), rng.uniform(0.2, 3, n)
        self.whole["won"] = (rng.logistic(size=n) < (a - 6) / 5) * 1.0
        self.whole.loc[rng.choice(n, 3, replace=False)] = None
        self.frame = self.whole.dropna()

    def cells(self, *names):
        own = self.whole[list(names)].astype(object)
        return [list(names), *own.where(own.notna(), None).to_numpy().tolist()]

    def ols(self, formula=MODEL, *, weighted=False, robust=False):
        model = smf.wls(formula, self.frame, weights=self.frame.w if weighted else 1.0)
        return model.fit(cov_type="HC3", use_t=True) if robust else model.fit()

    def options(self, *, weighted=False, robust=False):
        return ({"weights": self.cells("w")} if weighted else {}) | (
            {"robust": True} if robust else {}
        )


@pytest.fixture(params=[(1, 30), (2, 200), (3, 9000)], ids=str, scope="module")
def data(request):
    return Data(*request.param)


@pytest.fixture(
    params=[{}, {"weighted": True}, {"robust": True}, {"weighted": True, "robust": True}], ids=str
)
def style(request):
    return request.param


def same(found, wanted, digits=9):
    np.testing.assert_allclose(np.array(found, float), wanted, rtol=10.0**-digits, atol=1e-300)


def by_label(table):
    return {row[0]: row[1] for row in table}


def terms(fit):
    return np.column_stack([fit.params, fit.bse, fit.tvalues, fit.pvalues, fit.conf_int()])


def test_multireg(data, style):
    fit = data.ols(**style)
    table = f.MULTIREG(data.cells("y"), data.cells("a", "b", "g"), **data.options(**style))
    assert [row[0] for row in table[1:6]] == ["Intercept", "a", "b", "g: Q (vs P)", "g: R (vs P)"]
    same([row[1:] for row in table[1:6]], terms(fit)[ORDER])
    model = [fit.nobs, fit.rsquared, fit.rsquared_adj, fit.scale**0.5, fit.fvalue, fit.f_pvalue]
    same([row[1] for row in table[6:12]], model)


def test_without_an_intercept_each_category_has_its_mean(data):
    table = f.MULTIREG(data.cells("y"), data.cells("g"), False)
    assert [row[0] for row in table[1:4]] == ["g: P", "g: Q", "g: R"]
    same([row[1:] for row in table[1:4]], terms(data.ols("y ~ C(g) - 1")))


def test_reg_stat(data):
    fit, y, x = data.ols(), data.cells("y"), data.cells("a", "b", "g")
    wanted = {
        "multiple R": fit.rsquared**0.5,
        "Adjusted R Square": fit.rsquared_adj,
        "r^2": fit.rsquared,
        "SSE": fit.ssr,
        "SSR": fit.ess,
        "SST": fit.centered_tss,
        "MSE": fit.mse_resid,
        "MSR": fit.mse_model,
        "df2": fit.df_resid,
        "Significance F": fit.f_pvalue,
        "intercept": fit.params["Intercept"],
        "coefficient of b": fit.params["b"],
        "SE a": fit.bse["a"],
        "p-value Q": fit.pvalues["C(g)[T.Q]"],
        "upper g: R": fit.conf_int()[1]["C(g)[T.R]"],
        "Durbin-Watson": durbin_watson(fit.resid),
    }
    same([f.REG_STAT(y, x, name) for name in wanted], list(wanted.values()))


def test_anova(data, style):
    fit = data.ols(**style)
    rows = {
        row[0]: row[1:6]
        for row in f.REG_ANOVA(data.cells("y"), data.cells("a", "b", "g"), **data.options(**style))
    }
    same(rows["Regression"], [4, fit.ess, fit.mse_model, fit.fvalue, fit.f_pvalue])
    same(
        [*rows["Error"][:3], rows["Total"][1]], [fit.df_resid, fit.ssr, fit.scale, fit.centered_tss]
    )
    table = sm.stats.anova_lm(fit, typ=2)
    for ours, theirs in (("a", "a"), ("b", "b"), ("g", "C(g)")):
        same([rows[ours][i] for i in (0, 3, 4)], table.loc[theirs, ["df", "F", "PR(>F)"]])


def test_t_test_and_one_way_anova_are_special_cases(data):
    groups = [own.y for _, own in data.frame.groupby("g")]
    same(f.REG_ANOVA(data.cells("y"), data.cells("g"))[1][4:6], stats.f_oneway(*groups))
    two = [[None if cell == "R" else cell] for (cell,) in data.cells("g")]
    same(f.MULTIREG(data.cells("y"), two)[2][3:5], stats.ttest_ind(groups[1], groups[0])[:2])


def test_contrasts(data, style):
    fit, options = data.ols(**style), data.options(**style)
    matrix, values = np.array([[0, 1, -1, 0, 0], [0, 0, 0, 2, 1], [0, 0.5, 0.5, 0, 0]]), [0, 1, 0]
    texts = [["Q = R"], ["2a + b = 1"], ["(q + r)/2 − P"]]
    table = f.REG_CONTRAST(data.cells("y"), data.cells("a", "b", "g"), texts, **options)
    t, joint = fit.t_test((matrix, values)), fit.f_test((matrix, values))
    same([row[1:] for row in table[1:4]], np.c_[t.effect, t.sd, t.tvalue, t.pvalue, t.conf_int()])
    same([row[1] for row in table[4:8]], [joint.fvalue, 3, fit.df_resid, joint.pvalue])
    numbers = f.REG_CONTRAST(
        data.cells("y"), data.cells("a", "b", "g"), [[0, 0, 0, 1, -1]], **options
    )
    assert numbers[1] == table[1]


def test_compare(data, style):
    large = data.ols(**style)
    table = f.REG_COMPARE(
        data.cells("y"), data.cells("a"), data.cells("g", "a", "b"), **data.options(**style)
    )
    test = large.f_test(np.eye(5)[[1, 2, 4]])
    same([row[1] for row in table[4:8]], [test.fvalue, 3, large.df_resid, test.pvalue])
    same([table[1][3], table[2][3]], [data.ols("y ~ a", **style).ssr, large.ssr])


def test_several_y(data):
    table = f.MULTIREG(data.cells("y", "y2"), data.cells("a", "b", "g"))
    second = table.index(["y = y2", *[""] * 6])
    same(
        [row[1:] for row in table[second + 2 : second + 7]],
        terms(data.ols("y2 ~ a + b + C(g)"))[ORDER],
    )
    model = MANOVA.from_formula("y + y2 ~ a + b + C(g)", data.frame)
    wilks = model.mv_test([("all", np.eye(5)[1:])]).results["all"]["stat"].iloc[0]
    same(
        [row[1] for row in table[-5:]],
        wilks[["Value", "F Value", "Num DF", "Den DF", "Pr > F"]].astype(float),
    )


@pytest.mark.parametrize("weighted", [False, True])
def test_predict(data, weighted):
    new = pd.DataFrame({"a": [3.0, 40.0], "b": [2.5, 2.5], "g": ["R", "P"]})
    wanted = data.ols(weighted=weighted).get_prediction(new, weights=1.0).summary_frame(0.1)
    cells = [["g", "a", "b"], ["r", 3.0, 2.5], [None, 1.0, 1.0], ["P", 40.0, 2.5]]
    options = data.options(weighted=weighted)
    _, first, gap, last = f.REG_PREDICT(
        data.cells("y"), data.cells("a", "b", "g"), cells, alpha=0.1, **options
    )
    same([first[:5], last[:5]], wanted.drop(columns="mean_se"))
    assert (gap, first[5], last[5]) == ([""] * 6, "", "outside the data")


@pytest.mark.parametrize("weighted", [False, True])
def test_residuals(data, weighted):
    fit = data.ols(weighted=weighted)
    rows = OLSInfluence(sm.OLS(fit.model.wendog, fit.model.wexog).fit())
    r, df = rows.resid_studentized_internal, fit.df_resid
    external = r * np.sqrt((df - 1) / (df - r**2))
    table = f.REG_RESIDUALS(
        data.cells("y"), data.cells("a", "b", "g"), **data.options(weighted=weighted)
    )
    wanted = np.c_[
        fit.fittedvalues, fit.resid, external, rows.hat_matrix_diag, rows.cooks_distance[0]
    ]
    found = np.array([table[i + 1] for i in data.frame.index])
    np.testing.assert_allclose(found, wanted, rtol=1e-9, atol=1e-12)
    gaps = [
        table[i + 1] for i in data.whole.index.difference(data.frame.index) if i + 1 < len(table)
    ]
    assert gaps
    assert all(row == [""] * 5 for row in gaps)
    if len(r) < 50:
        same(found[:, 2], rows.resid_studentized_external)


def test_diagnostics(data):
    fit = data.ols()
    table = f.REG_DIAGNOSTICS(data.cells("y"), data.cells("a", "b", "g"))
    same(
        [row[1] for row in table[1:5]],
        [variance_inflation_factor(fit.model.exog, j) for j in ORDER[1:]],
    )
    same(table[5][1], durbin_watson(fit.resid))
    same(table[6][1:3], het_breuschpagan(fit.resid, fit.model.exog)[:2])
    same(table[7][1:3], (stats.shapiro if fit.nobs <= 5000 else stats.jarque_bera)(fit.resid)[:2])


def test_correlations(data):
    y, a, b, frame = data.cells("y"), data.cells("a"), data.cells("b"), data.frame
    same(f.COVAR_XY(y, a), np.cov(frame.y, frame.a)[0, 1])
    same(f.COVAR_XY(y, a, True), np.cov(frame.y, frame.a, ddof=0)[0, 1])
    same(f.SPEARMAN_R(y, a), stats.spearmanr(frame.y, frame.a).statistic)
    rest_y, rest_b = (data.ols(f"{name} ~ a + C(g)").resid for name in "yb")
    same(f.PARTIAL_R(y, b, data.cells("a", "g")), stats.pearsonr(rest_y, rest_b).statistic)
    same(f.SEMIPARTIAL_R(y, b, data.cells("a", "g")), stats.pearsonr(frame.y, rest_b).statistic)


@pytest.mark.parametrize("alternative", ["two-sided", "less", "greater"])
def test_corr_test(data, alternative):
    test = stats.pearsonr(data.frame.y2, data.frame.a, alternative=alternative)
    r, _, _, p, lower, upper, *_ = (
        row[1] for row in f.CORR_TEST(data.cells("y2"), data.cells("a"), alternative, 0.1)
    )
    same([r, p, lower, upper], [*test, *test.confidence_interval(0.9)])


def test_corr_matrix(data):
    own = data.frame[["y2", "a", "w"]]
    for stat, wanted in {
        None: own.corr(),
        "spearman": own.corr("spearman"),
        "covariance": own.cov(),
        "population covariance": own.cov(ddof=0),
    }.items():
        same([row[1:] for row in f.CORR_MATRIX(data.cells(*own), stat)[1:4]], wanted)
    same(f.CORR_MATRIX(data.cells(*own), "p")[1][3], stats.pearsonr(own.y2, own.w).pvalue)


def test_the_working_of_a_course(data):
    x, y = data.frame.a, data.frame.y
    table = f.LSQ_TABLE(data.cells("y"), data.cells("a"))
    worked = np.c_[x, y, x * y, x * x, y * y]
    same(table[1:-3], np.c_[data.frame.index + 2, worked])
    same(table[-3][1:], worked.sum(axis=0))
    sx, sy, sxy, sxx, syy = table[-3][1:]
    line = stats.linregress(x, y)
    for result in (
        f.LSQ_FROM_SUMS(len(x), sy, sx, sxy, syy, sxx),
        f.LSQ_FROM_SUMMARY(line.rvalue, y.mean(), x.mean(), y.std(), x.std(), len(x)),
    ):
        found = map(
            by_label(result).get, ("Slope", "Intercept", "r", "p", "Standard error of the slope")
        )
        same(list(found), line[:5])


def test_polyreg(data, style):
    table = f.POLYREG(data.cells("y"), data.cells("b"), 3, **data.options(**style))
    same([row[1:] for row in table[1:5]], terms(data.ols("y ~ b + I(b**2) + I(b**3)", **style)))


def test_curvefit(data):
    y, x = data.frame.y, data.frame.a
    table = f.CURVEFIT(data.cells("y"), data.cells("a"), 4)
    for row, logs_x, logs_y in zip(table[1:5], (0, 1, 0, 1), (0, 0, 1, 1), strict=True):
        along, up, back = (
            np.log if logs_x else np.array,
            np.log if logs_y else np.array,
            np.exp if logs_y else np.array,
        )
        line = stats.linregress(along(x), up(y))
        squares = ((y - back(line.intercept + line.slope * along(x))) ** 2).sum()
        shares = [
            1 - squares / y.var() / (len(y) - 1),
            (squares / (len(y) - 2)) ** 0.5,
            line.rvalue**2,
        ]
        at_four = back(line.intercept + line.slope * along(4))
        same(row[2:8], [back(line.intercept), line.slope, *shares, at_four])
    assert max(table[1:5], key=lambda row: row[4])[-1] == "best"


@pytest.mark.parametrize("intercept", [True, False])
def test_logitreg(data, intercept):
    fit = smf.logit("won ~ a + b + C(g)" if intercept else "won ~ a + b - 1", data.frame).fit(
        disp=0
    )
    x = data.cells("a", "b", *"g" * intercept)
    table = f.LOGITREG(data.cells("won"), x, intercept)
    wanted = np.c_[
        fit.params, fit.bse, fit.tvalues, fit.pvalues, np.exp(fit.params), np.exp(fit.conf_int())
    ]
    same([row[1:] for row in table[1 : len(wanted) + 1]], wanted[ORDER] if intercept else wanted, 7)
    same(by_label(table)["Deviance"], -2 * fit.llf, 7)
    if intercept:
        same(
            [by_label(table)[name] for name in ("McFadden’s R²", "p")],
            [fit.prsquared, fit.llr_pvalue],
            7,
        )


def test_ridgereg(data):
    x, y = data.frame[["a", "b", "y2"]].to_numpy(), data.frame.y.to_numpy()
    z, n = stats.zscore(x), len(y)

    def shrunk(penalty):
        b = sm.OLS(y - y.mean(), z).fit_regularized(alpha=penalty / n, L1_wt=0).params
        squares = np.linalg.svd(z, compute_uv=False) ** 2
        return b, (squares / (squares + penalty)).sum(), ((y - y.mean() - z @ b) ** 2).sum()

    table = f.RIDGEREG(data.cells("y"), data.cells("a", "b", "y2"), 7.5)
    b, df, squares = shrunk(7.5)
    same([row[1:] for row in table[2:5]], np.c_[b / x.std(axis=0), b])
    same(
        [table[i][1] for i in (1, 7, 8)],
        [y.mean() - b @ (x.mean(axis=0) / x.std(axis=0)), df, 1 - squares / y.var() / n],
    )
    best = f.RIDGEREG(data.cells("y"), data.cells("a", "b", "y2"))[6][1]
    scores = [e / (n - 1 - df) ** 2 for _, df, e in (shrunk(best * k) for k in (1, 0.8, 1.25))]
    assert scores[0] == min(scores)


def test_crosstab(data):
    counts = pd.crosstab(data.frame.won, data.frame.g)
    table, test = (
        f.CROSSTAB(data.cells("won"), data.cells("g")),
        stats.chi2_contingency(counts, False),
    )
    shares = (
        pd.crosstab(data.frame.won, data.frame.g, normalize=n) for n in ("all", "columns", "index")
    )
    for i, wanted in enumerate([counts, *shares, test.expected_freq]):
        same([row[1:4] for row in table[5 * i + 1 : 5 * i + 3]], wanted)
    same(table[8][1:4], counts.sum() / len(data.frame))
    found = [by_label(table)[name] for name in ("Chi-square", "p", "df", "Cramér’s V")]
    same(found, [*test[:3], stats.contingency.association(counts)])
