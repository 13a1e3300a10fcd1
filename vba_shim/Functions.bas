Attribute VB_Name = "Functions"
' Generated from the registry by generate.py. Do not edit.
Option Explicit

Public Function LOGITREG(y As Variant, x As Variant, Optional intercept As Variant, Optional alpha As Variant, Optional frequencies As Variant, Optional baseline As Variant) As Variant
    LOGITREG = CallFunction("LOGITREG", Array(Packed(y), Packed(x), Packed(intercept), Packed(alpha), Packed(frequencies), Packed(baseline)))
End Function

Public Function RIDGEREG(y As Variant, x As Variant, Optional penalty As Variant, Optional frequencies As Variant, Optional baseline As Variant) As Variant
    RIDGEREG = CallFunction("RIDGEREG", Array(Packed(y), Packed(x), Packed(penalty), Packed(frequencies), Packed(baseline)))
End Function

Public Function REG_PREDICT(y As Variant, x As Variant, new_x As Variant, Optional intercept As Variant, Optional alpha As Variant, Optional weights As Variant, Optional frequencies As Variant, Optional baseline As Variant) As Variant
    REG_PREDICT = CallFunction("REG_PREDICT", Array(Packed(y), Packed(x), Packed(new_x), Packed(intercept), Packed(alpha), Packed(weights), Packed(frequencies), Packed(baseline)))
End Function

Public Function REG_RESIDUALS(y As Variant, x As Variant, Optional intercept As Variant, Optional weights As Variant, Optional baseline As Variant) As Variant
    REG_RESIDUALS = CallFunction("REG_RESIDUALS", Array(Packed(y), Packed(x), Packed(intercept), Packed(weights), Packed(baseline)))
End Function

Public Function REG_DIAGNOSTICS(y As Variant, x As Variant, Optional intercept As Variant, Optional weights As Variant, Optional baseline As Variant) As Variant
    REG_DIAGNOSTICS = CallFunction("REG_DIAGNOSTICS", Array(Packed(y), Packed(x), Packed(intercept), Packed(weights), Packed(baseline)))
End Function

Public Function REG_CHECK(y As Variant, x As Variant, Optional intercept As Variant, Optional weights As Variant, Optional frequencies As Variant, Optional baseline As Variant) As Variant
    REG_CHECK = CallFunction("REG_CHECK", Array(Packed(y), Packed(x), Packed(intercept), Packed(weights), Packed(frequencies), Packed(baseline)))
End Function

Public Function PEARSON_R(y As Variant, x As Variant, Optional frequencies As Variant) As Variant
    PEARSON_R = CallFunction("PEARSON_R", Array(Packed(y), Packed(x), Packed(frequencies)))
End Function

Public Function LSQ_SLOPE(y As Variant, x As Variant, Optional frequencies As Variant) As Variant
    LSQ_SLOPE = CallFunction("LSQ_SLOPE", Array(Packed(y), Packed(x), Packed(frequencies)))
End Function

Public Function LSQ_INTERCEPT(y As Variant, x As Variant, Optional frequencies As Variant) As Variant
    LSQ_INTERCEPT = CallFunction("LSQ_INTERCEPT", Array(Packed(y), Packed(x), Packed(frequencies)))
End Function

Public Function COVAR_XY(y As Variant, x As Variant, Optional population As Variant, Optional frequencies As Variant) As Variant
    COVAR_XY = CallFunction("COVAR_XY", Array(Packed(y), Packed(x), Packed(population), Packed(frequencies)))
End Function

Public Function SPEARMAN_R(y As Variant, x As Variant, Optional frequencies As Variant) As Variant
    SPEARMAN_R = CallFunction("SPEARMAN_R", Array(Packed(y), Packed(x), Packed(frequencies)))
End Function

Public Function PARTIAL_R(y As Variant, x As Variant, controls As Variant, Optional frequencies As Variant) As Variant
    PARTIAL_R = CallFunction("PARTIAL_R", Array(Packed(y), Packed(x), Packed(controls), Packed(frequencies)))
End Function

Public Function SEMIPARTIAL_R(y As Variant, x As Variant, controls As Variant, Optional frequencies As Variant) As Variant
    SEMIPARTIAL_R = CallFunction("SEMIPARTIAL_R", Array(Packed(y), Packed(x), Packed(controls), Packed(frequencies)))
End Function

Public Function CORR_TEST(y As Variant, x As Variant, Optional alternative As Variant, Optional alpha As Variant, Optional frequencies As Variant) As Variant
    CORR_TEST = CallFunction("CORR_TEST", Array(Packed(y), Packed(x), Packed(alternative), Packed(alpha), Packed(frequencies)))
End Function

Public Function CORR_MATRIX(x As Variant, Optional stat As Variant, Optional frequencies As Variant) As Variant
    CORR_MATRIX = CallFunction("CORR_MATRIX", Array(Packed(x), Packed(stat), Packed(frequencies)))
End Function

Public Function MULTIREG(y As Variant, x As Variant, Optional intercept As Variant, Optional alpha As Variant, Optional weights As Variant, Optional frequencies As Variant, Optional robust As Variant, Optional baseline As Variant) As Variant
    MULTIREG = CallFunction("MULTIREG", Array(Packed(y), Packed(x), Packed(intercept), Packed(alpha), Packed(weights), Packed(frequencies), Packed(robust), Packed(baseline)))
End Function

Public Function REG_FTEST(y As Variant, x As Variant, Optional stat As Variant, Optional intercept As Variant, Optional alpha As Variant, Optional weights As Variant, Optional frequencies As Variant, Optional robust As Variant, Optional baseline As Variant) As Variant
    REG_FTEST = CallFunction("REG_FTEST", Array(Packed(y), Packed(x), Packed(stat), Packed(intercept), Packed(alpha), Packed(weights), Packed(frequencies), Packed(robust), Packed(baseline)))
End Function

Public Function REG_ANOVA(y As Variant, x As Variant, Optional intercept As Variant, Optional alpha As Variant, Optional weights As Variant, Optional frequencies As Variant, Optional robust As Variant, Optional baseline As Variant) As Variant
    REG_ANOVA = CallFunction("REG_ANOVA", Array(Packed(y), Packed(x), Packed(intercept), Packed(alpha), Packed(weights), Packed(frequencies), Packed(robust), Packed(baseline)))
End Function

Public Function POLYREG(y As Variant, x As Variant, degree As Variant, Optional intercept As Variant, Optional alpha As Variant, Optional weights As Variant, Optional frequencies As Variant, Optional robust As Variant) As Variant
    POLYREG = CallFunction("POLYREG", Array(Packed(y), Packed(x), Packed(degree), Packed(intercept), Packed(alpha), Packed(weights), Packed(frequencies), Packed(robust)))
End Function

Public Function CURVEFIT(y As Variant, x As Variant, Optional new_x As Variant, Optional frequencies As Variant) As Variant
    CURVEFIT = CallFunction("CURVEFIT", Array(Packed(y), Packed(x), Packed(new_x), Packed(frequencies)))
End Function

Public Function REG_CONTRAST(y As Variant, x As Variant, contrast As Variant, Optional intercept As Variant, Optional alpha As Variant, Optional weights As Variant, Optional frequencies As Variant, Optional robust As Variant, Optional baseline As Variant) As Variant
    REG_CONTRAST = CallFunction("REG_CONTRAST", Array(Packed(y), Packed(x), Packed(contrast), Packed(intercept), Packed(alpha), Packed(weights), Packed(frequencies), Packed(robust), Packed(baseline)))
End Function

Public Function REG_COMPARE(y As Variant, x_small As Variant, x_large As Variant, Optional intercept As Variant, Optional weights As Variant, Optional frequencies As Variant, Optional robust As Variant, Optional baseline As Variant) As Variant
    REG_COMPARE = CallFunction("REG_COMPARE", Array(Packed(y), Packed(x_small), Packed(x_large), Packed(intercept), Packed(weights), Packed(frequencies), Packed(robust), Packed(baseline)))
End Function

Public Function REG_STAT(y As Variant, x As Variant, name As Variant, Optional intercept As Variant, Optional alpha As Variant, Optional weights As Variant, Optional frequencies As Variant, Optional robust As Variant, Optional baseline As Variant) As Variant
    REG_STAT = CallFunction("REG_STAT", Array(Packed(y), Packed(x), Packed(name), Packed(intercept), Packed(alpha), Packed(weights), Packed(frequencies), Packed(robust), Packed(baseline)))
End Function

Public Function CROSSTAB(y As Variant, x As Variant, Optional frequencies As Variant) As Variant
    CROSSTAB = CallFunction("CROSSTAB", Array(Packed(y), Packed(x), Packed(frequencies)))
End Function

Public Function LSQ_TABLE(y As Variant, x As Variant, Optional frequencies As Variant) As Variant
    LSQ_TABLE = CallFunction("LSQ_TABLE", Array(Packed(y), Packed(x), Packed(frequencies)))
End Function

Public Function LSQ_FROM_SUMS(n As Variant, sum_y As Variant, sum_x As Variant, sum_xy As Variant, sum_y_sq As Variant, sum_x_sq As Variant) As Variant
    LSQ_FROM_SUMS = CallFunction("LSQ_FROM_SUMS", Array(Packed(n), Packed(sum_y), Packed(sum_x), Packed(sum_xy), Packed(sum_y_sq), Packed(sum_x_sq)))
End Function

Public Function LSQ_FROM_SUMMARY(r As Variant, mean_y As Variant, mean_x As Variant, sd_y As Variant, sd_x As Variant, Optional n As Variant) As Variant
    LSQ_FROM_SUMMARY = CallFunction("LSQ_FROM_SUMMARY", Array(Packed(r), Packed(mean_y), Packed(mean_x), Packed(sd_y), Packed(sd_x), Packed(n)))
End Function
