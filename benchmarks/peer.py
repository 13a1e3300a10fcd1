"""The script that an analyst would write: python peer.py DATA.csv [OUT.xlsx]"""

import sys

import pandas as pd
import statsmodels.api as sm

european = {"sep": ";", "decimal": ",", "thousands": ".", "skiprows": 2}
data = pd.read_csv(sys.argv[1], **(european if "messy" in sys.argv[1] else {})).dropna()
fit = sm.OLS(data["y"], sm.add_constant(data.drop(columns="y"))).fit()
print(fit.params, fit.bse, fit.pvalues, fit.rsquared, fit.f_pvalue)

if len(sys.argv) > 2:
    import xlsxwriter

    with xlsxwriter.Workbook(sys.argv[2], {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["No.", "x", "y", "xy", "x²", "y²"])
        for i, (x, y) in enumerate(zip(data["x"], data["y"], strict=True), start=1):
            sheet.write_row(i, 0, [i, x, y])
            sheet.write_formula(i, 3, f"=B{i + 1}*C{i + 1}", None, x * y)
            sheet.write_formula(i, 4, f"=B{i + 1}^2", None, x * x)
            sheet.write_formula(i, 5, f"=C{i + 1}^2", None, y * y)
