"""Each worksheet function, and the same work by pandas with statsmodels or scipy, from cells."""

from functools import partial

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.outliers_influence import variance_inflation_factor
from statsmodels.stats.stattools import durbin_watson

from xlregress import functions as f


def frame(*ranges):
    return pd.concat(map(pd.DataFrame, ranges), axis=1, ignore_index=True).dropna()


def ols(y, x, **options):
    own = frame(y, x).to_numpy()
    return sm.OLS(own[:, 0], sm.add_constant(own[:, 1:])).fit(**options)


def table(fit):
    return fit.params, fit.bse, fit.pvalues, fit.conf_int(), fit.rsquared_adj, fit.f_pvalue


def pair(function):
    return lambda y, x: function(*frame(y, x).to_numpy().T)


def worked_table(y, x):
    v, u = frame(y, x).to_numpy().T
    columns = np.array([u, v, u * v, u * u, v * v]).T
    return columns.tolist(), columns.sum(axis=0)


def partial_r(y, x, controls):
    own = frame(y, x, controls).to_numpy()
    design = sm.add_constant(own[:, 2:])
    return stats.pearsonr(*(sm.OLS(own[:, j], design).fit().resid for j in (0, 1)))


def groups(y, x):
    own = frame(y, x)
    dummies = pd.get_dummies(own[1], drop_first=True, dtype=float).to_numpy()
    return table(sm.OLS(own[0].to_numpy(), sm.add_constant(dummies)).fit())


def weighted(y, x, weights):
    own = frame(y, x, weights).to_numpy()
    return table(sm.WLS(own[:, 0], sm.add_constant(own[:, 1:-1]), own[:, -1]).fit())


def anova(y, x):
    fit = ols(y, x)
    return fit.ess, fit.ssr, fit.f_pvalue, [fit.f_test(row) for row in np.eye(len(fit.params))[1:]]


def residuals(y, x):
    """The external studentised residual by its closed form: statsmodels refits for every row."""
    fit = ols(y, x)
    rows, df = fit.get_influence(), fit.df_resid
    r = rows.resid_studentized_internal
    own = [r * np.sqrt((df - 1) / (df - r**2)), rows.hat_matrix_diag, rows.cooks_distance[0]]
    return np.array([fit.fittedvalues, fit.resid, *own]).T.tolist()


def inflation(fit):
    return [variance_inflation_factor(fit.model.exog, j) for j in range(1, len(fit.params))]


def diagnostics(y, x):
    fit = ols(y, x)
    normality = (stats.shapiro if fit.nobs <= 5000 else stats.jarque_bera)(fit.resid)
    spread = het_breuschpagan(fit.resid, fit.model.exog)
    return inflation(fit), durbin_watson(fit.resid), spread, normality


def check(y, x):
    fit = ols(y, x)
    return inflation(fit), fit.get_influence().cooks_distance


def contrast(y, x, multiples):
    fit = ols(y, x)
    return fit.t_test(multiples).conf_int(), fit.f_test(multiples).pvalue


def compare(y, small, large):
    own = frame(y, small, large).to_numpy()
    fits = [sm.OLS(own[:, 0], sm.add_constant(x)).fit() for x in (own[:, 1], own[:, 2:])]
    return fits[1].compare_f_test(fits[0])


def curves(y, x):
    lines = [(stats.linregress(u, v), u, v) for u in (x, np.log(x)) for v in (y, np.log(y))]
    heights = [(line.intercept + line.slope * u, v is y) for line, u, v in lines]
    return [((y - (h if is_own else np.exp(h))) ** 2).sum() for h, is_own in heights]


def logit(y, x):
    own = frame(y, x).to_numpy()
    fit = sm.Logit(own[:, 0], sm.add_constant(own[:, 1:])).fit(disp=0)
    return fit.params, fit.pvalues, fit.conf_int(), fit.llr_pvalue


def ridge(y, x, penalty):
    own = frame(y, x).to_numpy()
    model = sm.OLS(own[:, 0] - own[:, 0].mean(), stats.zscore(own[:, 1:]))
    return model.fit_regularized(alpha=penalty / len(own), L1_wt=0).params


def crosstab(y, x):
    own = frame(y, x)
    return stats.chi2_contingency(pd.crosstab(own[0], own[1]))


def calls(rng, n):
    """Each label, our call and the peer's. y has gaps, and a model has three predictors."""

    def cells(values):
        return list(map(tuple, values.reshape(n, -1).tolist()))

    numbers = rng.normal(50, 10, (n, 3)).clip(1).round(2)
    y = cells((numbers.sum(axis=1) + rng.normal(0, 10, n)).round(2))
    y[5::19] = [(None,)] * len(y[5::19])
    x, one, rest = cells(numbers), cells(numbers[:, 0]), cells(numbers[:, 1:])
    won, w = cells(np.arange(n) % 2 * 1.0), cells(rng.uniform(1, 2, n).round(2))
    group, other = (cells(rng.choice(list(names), n)) for names in ("ABC", "PQ"))
    line = pair(lambda v, u: stats.linregress(u, v))
    cases = [
        (f.PEARSON_R, (y, one), pair(stats.pearsonr)),
        (f.LSQ_SLOPE, (y, one), line),
        (f.LSQ_INTERCEPT, (y, one), line),
        (f.LSQ_TABLE, (y, one), worked_table),
        (f.COVAR_XY, (y, one), pair(np.cov)),
        (f.SPEARMAN_R, (y, one), pair(stats.spearmanr)),
        (f.PARTIAL_R, (y, one, rest), partial_r),
        (f.SEMIPARTIAL_R, (y, one, rest), partial_r),
        (f.CORR_TEST, (y, one), pair(lambda v, u: stats.pearsonr(u, v).confidence_interval())),
        (f.CORR_MATRIX, (x,), lambda x: frame(x).corr()),
        (f.MULTIREG, (y, x), lambda y, x: table(ols(y, x))),
        (f.REG_FTEST, (y, x), lambda y, x: ols(y, x).f_pvalue),
        (f.REG_STAT, (y, x, "R2"), lambda y, x, _: ols(y, x).rsquared),
        (f.REG_ANOVA, (y, x), anova),
        (
            f.REG_PREDICT,
            (y, x, [[1.0, 2.0, 3.0]]),
            lambda y, x, new: ols(y, x).get_prediction([1, *new[0]]).conf_int(obs=True),
        ),
        (f.REG_RESIDUALS, (y, x), residuals),
        (f.REG_DIAGNOSTICS, (y, x), diagnostics),
        (f.REG_CHECK, (y, x), check),
        (f.REG_CONTRAST, (y, x, [[0.0, 1.0, -1.0, 0.0]]), contrast),
        (f.REG_COMPARE, (y, one, x), compare),
        (f.POLYREG, (y, one, 3), lambda y, x, _: cubic(*frame(y, x).to_numpy().T)),
        (f.CURVEFIT, (y, one), pair(curves)),
        (f.LOGITREG, (won, x), logit),
        (f.RIDGEREG, (y, x, 2.0), ridge),
        (f.CROSSTAB, (group, other), crosstab),
    ]
    for ours, arguments, theirs in cases:
        yield f"`{ours.__name__}`", partial(ours, *arguments), partial(theirs, *arguments)
    yield "`MULTIREG`, categories", partial(f.MULTIREG, y, group), partial(groups, y, group)
    yield "`MULTIREG`, weights", partial(f.MULTIREG, y, x, weights=w), partial(weighted, y, x, w)
    yield (
        "`MULTIREG`, robust",
        partial(f.MULTIREG, y, x, robust=True),
        lambda: table(ols(y, x, cov_type="HC3")),
    )


def cubic(y, x):
    return table(sm.OLS(y, np.vander(x, 4)).fit())
