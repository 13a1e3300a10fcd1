Attribute VB_Name = "Descriptions"
' Generated from the registry by generate.py. Do not edit.
Option Explicit
Option Private Module

Public Sub DescribeFunctions(ByVal prefix As String)
    Application.MacroOptions Macro:=prefix & "LOGITREG", Category:="Regression", _
        Description:="Logistic regression, with odds ratios and their Wald limits. If the predictors separate the outcomes, there is no estimate, and it gives #NUM!.", _
        ArgumentDescriptions:=Array( _
            "0 and 1, FALSE and TRUE, or two words. The odds are of 1, or of the word that is not the baseline.", _
            "The predictors: one column or several, each as long as y. Words are categories.", _
            "FALSE to force the fit through the origin. TRUE if omitted.", _
            "The significance level. 0.05 if omitted, which is 95% confidence.", _
            "For grouped data: how many cases each row stands for.", _
            "The category to compare the others with, if not the first alphabetically: ""Control"". To make numbers categories, name their column: ""Dose=0"". For several, give a range.")
    Application.MacroOptions Macro:=prefix & "RIDGEREG", Category:="Regression", _
        Description:="Ridge regression, which steadies overlapping predictors by shrinking their slopes. The intercept is not penalised, and the coefficients are in the data's own units.", _
        ArgumentDescriptions:=Array( _
            "The values to explain: one column or row, with or without a heading.", _
            "The predictors: one column or several, each as long as y. Words are categories.", _
            ChrW(&H03BB) & " in SS error + " & ChrW(&H03BB) & ChrW(&H00B7) & ChrW(&H03A3) & "b" & ChrW(&H00B2) & ", where each x is standardised with its SD over n. If omitted, generalised cross-validation chooses it.", _
            "For grouped data: how many cases each row stands for.", _
            "The category to compare the others with, if not the first alphabetically: ""Control"". To make numbers categories, name their column: ""Dose=0"". For several, give a range.")
    Application.MacroOptions Macro:=prefix & "REG_PREDICT", Category:="Regression", _
        Description:="The predicted y at each new x, with confidence limits for the mean of such cases and prediction limits for a single one. With weights, that one has a weight of 1.", _
        ArgumentDescriptions:=Array( _
            "The values to explain: one column or row, with or without a heading.", _
            "The predictors: one column or several, each as long as y. Words are categories.", _
            "Where to predict: a row for each place, with the same columns as x.", _
            "FALSE to force the fit through the origin. TRUE if omitted.", _
            "The significance level. 0.05 if omitted, which is 95% confidence.", _
            "A weight for each row, in proportion to 1 / its variance.", _
            "For grouped data: how many cases each row stands for.", _
            "The category to compare the others with, if not the first alphabetically: ""Control"". To make numbers categories, name their column: ""Dose=0"". For several, give a range.")
    Application.MacroOptions Macro:=prefix & "REG_RESIDUALS", Category:="Regression", _
        Description:="Each row's fitted value, residual, studentised residual, leverage and Cook's distance. Type it beside the ranges' first row: gaps stay blank, and it has headings if they do.", _
        ArgumentDescriptions:=Array( _
            "The values to explain: one column or row, with or without a heading.", _
            "The predictors: one column or several, each as long as y. Words are categories.", _
            "FALSE to force the fit through the origin. TRUE if omitted.", _
            "A weight for each row, in proportion to 1 / its variance.", _
            "The category to compare the others with, if not the first alphabetically: ""Control"". To make numbers categories, name their column: ""Dose=0"". For several, give a range.")
    Application.MacroOptions Macro:=prefix & "REG_DIAGNOSTICS", Category:="Regression", _
        Description:="Checks on the assumptions: each term's VIF; Durbin-Watson; Breusch-Pagan in Koenker's form; and normality of the residuals, by Shapiro-Wilk or above 5,000 rows by Jarque-Bera.", _
        ArgumentDescriptions:=Array( _
            "The values to explain, with or without a heading. Several columns are fitted in turn.", _
            "The predictors: one column or several, each as long as y. Words are categories.", _
            "FALSE to force the fit through the origin. TRUE if omitted.", _
            "A weight for each row, in proportion to 1 / its variance.", _
            "The category to compare the others with, if not the first alphabetically: ""Control"". To make numbers categories, name their column: ""Dose=0"". For several, give a range.")
    Application.MacroOptions Macro:=prefix & "REG_CHECK", Category:="Regression", _
        Description:="In words: why another formula on these ranges shows an error, how they were read, which rows were left out, and what looks suspect.", _
        ArgumentDescriptions:=Array( _
            "The values to explain, with or without a heading. Several columns are fitted in turn.", _
            "The predictors: one column or several, each as long as y. Words are categories.", _
            "FALSE to force the fit through the origin. TRUE if omitted.", _
            "A weight for each row, in proportion to 1 / its variance.", _
            "For grouped data: how many cases each row stands for.", _
            "The category to compare the others with, if not the first alphabetically: ""Control"". To make numbers categories, name their column: ""Dose=0"". For several, give a range.")
    Application.MacroOptions Macro:=prefix & "PEARSON_R", Category:="Regression", _
        Description:="Pearson's correlation coefficient r, from " & ChrW(&H2212) & "1 to 1.", _
        ArgumentDescriptions:=Array( _
            "The values to explain: one column or row, with or without a heading.", _
            "The values to explain them by: one column or row, as long as y.", _
            "For grouped data: how many cases each row stands for.")
    Application.MacroOptions Macro:=prefix & "LSQ_SLOPE", Category:="Regression", _
        Description:="The slope of the least-squares line: the change in y for each unit of x.", _
        ArgumentDescriptions:=Array( _
            "The values to explain: one column or row, with or without a heading.", _
            "The values to explain them by: one column or row, as long as y.", _
            "For grouped data: how many cases each row stands for.")
    Application.MacroOptions Macro:=prefix & "LSQ_INTERCEPT", Category:="Regression", _
        Description:="The intercept of the least-squares line: its height where x is 0.", _
        ArgumentDescriptions:=Array( _
            "The values to explain: one column or row, with or without a heading.", _
            "The values to explain them by: one column or row, as long as y.", _
            "For grouped data: how many cases each row stands for.")
    Application.MacroOptions Macro:=prefix & "COVAR_XY", Category:="Regression", _
        Description:="The covariance: the average product of the deviations from the means.", _
        ArgumentDescriptions:=Array( _
            "The values to explain: one column or row, with or without a heading.", _
            "The values to explain them by: one column or row, as long as y.", _
            "TRUE to divide by n. If omitted, by n " & ChrW(&H2212) & " 1, as for a sample.", _
            "For grouped data: how many cases each row stands for.")
    Application.MacroOptions Macro:=prefix & "SPEARMAN_R", Category:="Regression", _
        Description:="Spearman's rank correlation: Pearson's r of the ranks, where ties share their mean rank.", _
        ArgumentDescriptions:=Array( _
            "The values to explain: one column or row, with or without a heading.", _
            "The values to explain them by: one column or row, as long as y.", _
            "For grouped data: how many cases each row stands for.")
    Application.MacroOptions Macro:=prefix & "PARTIAL_R", Category:="Regression", _
        Description:="The correlation of y and x, once the controls are taken out of both.", _
        ArgumentDescriptions:=Array( _
            "The values to explain: one column or row, with or without a heading.", _
            "The values to explain them by: one column or row, as long as y.", _
            "What to hold fixed: one column or several. Words are categories.", _
            "For grouped data: how many cases each row stands for.")
    Application.MacroOptions Macro:=prefix & "SEMIPARTIAL_R", Category:="Regression", _
        Description:="The correlation of y and x, once the controls are taken out of x alone. Its square is what x adds to R" & ChrW(&H00B2) & ".", _
        ArgumentDescriptions:=Array( _
            "The values to explain: one column or row, with or without a heading.", _
            "The values to explain them by: one column or row, as long as y.", _
            "What to hold fixed: one column or several. Words are categories.", _
            "For grouped data: how many cases each row stands for.")
    Application.MacroOptions Macro:=prefix & "CORR_TEST", Category:="Regression", _
        Description:="The t test of whether the true correlation is 0, and Fisher's interval for it. A one-sided test has a one-sided interval.", _
        ArgumentDescriptions:=Array( _
            "The values to explain: one column or row, with or without a heading.", _
            "The values to explain them by: one column or row, as long as y.", _
            "What is suspected: ""two-sided"", ""positive"" or ""negative"". Two-sided if omitted.", _
            "The significance level. 0.05 if omitted, which is 95% confidence.", _
            "For grouped data: how many cases each row stands for.")
    Application.MacroOptions Macro:=prefix & "CORR_MATRIX", Category:="Regression", _
        Description:="The correlation of every pair of columns, on the rows that have no gap in any of them.", _
        ArgumentDescriptions:=Array( _
            "Two or more columns of numbers, with or without headings.", _
            "What to show: ""r"", ""p"", ""Spearman"", ""covariance"" or ""population covariance"". r if omitted.", _
            "For grouped data: how many cases each row stands for.")
    Application.MacroOptions Macro:=prefix & "MULTIREG", Category:="Regression", _
        Description:="A labelled regression table: each term's coefficient, standard error, t, p and confidence limits, then how well the model fits. Several y also get Wilks' test of them all together.", _
        ArgumentDescriptions:=Array( _
            "The values to explain, with or without a heading. Several columns are fitted in turn.", _
            "The predictors: one column or several, each as long as y. Words are categories.", _
            "FALSE to force the fit through the origin. TRUE if omitted.", _
            "The significance level. 0.05 if omitted, which is 95% confidence.", _
            "A weight for each row, in proportion to 1 / its variance.", _
            "For grouped data: how many cases each row stands for.", _
            "TRUE for standard errors and tests that allow unequal scatter (HC3).", _
            "The category to compare the others with, if not the first alphabetically: ""Control"". To make numbers categories, name their column: ""Dose=0"". For several, give a range.")
    Application.MacroOptions Macro:=prefix & "REG_FTEST", Category:="Regression", _
        Description:="The F test of whether the predictors together explain any of y: F, its degrees of freedom, p and the critical F.", _
        ArgumentDescriptions:=Array( _
            "The values to explain, with or without a heading. Several columns are fitted in turn.", _
            "The predictors: one column or several, each as long as y. Words are categories.", _
            "One number to return: ""F"", ""df1"", ""df2"", ""p"" or ""critical F"".", _
            "FALSE to force the fit through the origin. TRUE if omitted.", _
            "The significance level. 0.05 if omitted, which is 95% confidence.", _
            "A weight for each row, in proportion to 1 / its variance.", _
            "For grouped data: how many cases each row stands for.", _
            "TRUE for standard errors and tests that allow unequal scatter (HC3).", _
            "The category to compare the others with, if not the first alphabetically: ""Control"". To make numbers categories, name their column: ""Dose=0"". For several, give a range.")
    Application.MacroOptions Macro:=prefix & "REG_ANOVA", Category:="Regression", _
        Description:="The analysis of variance: regression, error and total. With several predictors, each is also tested given the others (type II), as in ANCOVA. One column of words gives one-way ANOVA.", _
        ArgumentDescriptions:=Array( _
            "The values to explain, with or without a heading. Several columns are fitted in turn.", _
            "The predictors: one column or several, each as long as y. Words are categories.", _
            "FALSE to force the fit through the origin. TRUE if omitted.", _
            "The significance level. 0.05 if omitted, which is 95% confidence.", _
            "A weight for each row, in proportion to 1 / its variance.", _
            "For grouped data: how many cases each row stands for.", _
            "TRUE for standard errors and tests that allow unequal scatter (HC3).", _
            "The category to compare the others with, if not the first alphabetically: ""Control"". To make numbers categories, name their column: ""Dose=0"". For several, give a range.")
    Application.MacroOptions Macro:=prefix & "POLYREG", Category:="Regression", _
        Description:="MULTIREG's table for a polynomial in x. The powers are formed without rounding.", _
        ArgumentDescriptions:=Array( _
            "The values to explain: one column or row, with or without a heading.", _
            "The values to explain them by: one column or row, as long as y.", _
            "The highest power of x, from 1 to 20.", _
            "FALSE to force the fit through the origin. TRUE if omitted.", _
            "The significance level. 0.05 if omitted, which is 95% confidence.", _
            "A weight for each row, in proportion to 1 / its variance.", _
            "For grouped data: how many cases each row stands for.", _
            "TRUE for standard errors and tests that allow unequal scatter (HC3).")
    Application.MacroOptions Macro:=prefix & "CURVEFIT", Category:="Regression", _
        Description:="Linear, logarithmic, exponential and power curves, fitted as Excel's trendlines are, by straightening them with logarithms. They are compared on y's own scale.", _
        ArgumentDescriptions:=Array( _
            "The values to explain: one column or row, with or without a heading.", _
            "The values to explain them by: one column or row, as long as y.", _
            "One value of x at which to predict with each curve.", _
            "For grouped data: how many cases each row stands for.")
    Application.MacroOptions Macro:=prefix & "REG_CONTRAST", Category:="Regression", _
        Description:="A t test and limits for each combination of the coefficients, and the F test of them all. The p values make no allowance for the number of tests.", _
        ArgumentDescriptions:=Array( _
            "The values to explain, with or without a heading. Several columns are fitted in turn.", _
            "The predictors: one column or several, each as long as y. Words are categories.", _
            "What to test, in the names of terms or categories: ""Hours = 2"", ""(B + C)/2 - A"". Or a row with a multiple of each of MULTIREG's terms. Give several to test them together.", _
            "FALSE to force the fit through the origin. TRUE if omitted.", _
            "The significance level. 0.05 if omitted, which is 95% confidence.", _
            "A weight for each row, in proportion to 1 / its variance.", _
            "For grouped data: how many cases each row stands for.", _
            "TRUE for standard errors and tests that allow unequal scatter (HC3).", _
            "The category to compare the others with, if not the first alphabetically: ""Control"". To make numbers categories, name their column: ""Dose=0"". For several, give a range.")
    Application.MacroOptions Macro:=prefix & "REG_COMPARE", Category:="Regression", _
        Description:="The F test of whether more predictors improve a model. Both are fitted to the same rows: those with no gap in either.", _
        ArgumentDescriptions:=Array( _
            "The values to explain: one column or row, with or without a heading.", _
            "The predictors of the smaller model.", _
            "The predictors of the larger model: those of the smaller, and more.", _
            "FALSE to force the fit through the origin. TRUE if omitted.", _
            "A weight for each row, in proportion to 1 / its variance.", _
            "For grouped data: how many cases each row stands for.", _
            "TRUE for standard errors and tests that allow unequal scatter (HC3).", _
            "The category to compare the others with, if not the first alphabetically: ""Control"". To make numbers categories, name their column: ""Dose=0"". For several, give a range.")
    Application.MacroOptions Macro:=prefix & "REG_STAT", Category:="Regression", _
        Description:="Any one number about the regression, by its name.", _
        ArgumentDescriptions:=Array( _
            "The values to explain, with or without a heading. Several columns are fitted in turn.", _
            "The predictors: one column or several, each as long as y. Words are categories.", _
            "Such as ""slope"", ""intercept"", ""r"", ""multiple R"", ""R2"", ""adjusted R2"", ""n"", ""F"", ""p"", ""SSE"", ""MSE"" or ""Durbin-Watson"". For a term, put its name after coefficient, SE, t, p, lower, upper or VIF: ""p Hours"".", _
            "FALSE to force the fit through the origin. TRUE if omitted.", _
            "The significance level. 0.05 if omitted, which is 95% confidence.", _
            "A weight for each row, in proportion to 1 / its variance.", _
            "For grouped data: how many cases each row stands for.", _
            "TRUE for standard errors and tests that allow unequal scatter (HC3).", _
            "The category to compare the others with, if not the first alphabetically: ""Control"". To make numbers categories, name their column: ""Dose=0"". For several, give a range.")
    Application.MacroOptions Macro:=prefix & "CROSSTAB", Category:="Regression", _
        Description:="A two-way table of counts; its joint, marginal and conditional distributions; and the chi-square test of independence, with no continuity correction.", _
        ArgumentDescriptions:=Array( _
            "Each case's category, for the rows of the table: words or numbers.", _
            "Each case's category, for its columns.", _
            "For grouped data: how many cases each row stands for.")
    Application.MacroOptions Macro:=prefix & "LSQ_TABLE", Category:="Regression", _
        Description:="The worked table of x, y, xy, x" & ChrW(&H00B2) & " and y" & ChrW(&H00B2) & ", with its sums. With frequencies f, it has fx, fy, fxy, fx" & ChrW(&H00B2) & " and fy" & ChrW(&H00B2) & ".", _
        ArgumentDescriptions:=Array( _
            "The values to explain: one column or row, with or without a heading.", _
            "The values to explain them by: one column or row, as long as y.", _
            "For grouped data: how many cases each row stands for.")
    Application.MacroOptions Macro:=prefix & "LSQ_FROM_SUMS", Category:="Regression", _
        Description:="The line, r and the test of the slope, from n and the sums. It repeats what it was given, and refuses sums that no data could have.", _
        ArgumentDescriptions:=Array( _
            "The number of pairs.", _
            ChrW(&H03A3) & "y. As everywhere, y comes before x.", _
            ChrW(&H03A3) & "x.", _
            ChrW(&H03A3) & "xy.", _
            ChrW(&H03A3) & "y" & ChrW(&H00B2) & ". If it is not known, give """" for the line alone.", _
            ChrW(&H03A3) & "x" & ChrW(&H00B2) & ".")
    Application.MacroOptions Macro:=prefix & "LSQ_FROM_SUMMARY", Category:="Regression", _
        Description:="The line and the test of the slope, from r, the means and the standard deviations. It repeats what it was given, and refuses figures that no data could have.", _
        ArgumentDescriptions:=Array( _
            "The correlation coefficient.", _
            "The mean of y. As everywhere, y comes before x.", _
            "The mean of x.", _
            "The standard deviation of y, over n " & ChrW(&H2212) & " 1.", _
            "The standard deviation of x, over n " & ChrW(&H2212) & " 1.", _
            "The number of pairs, which only the test needs.")
End Sub
