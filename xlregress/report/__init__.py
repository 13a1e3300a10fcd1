"""What a workbook says.

A step is written once, in `working`, as an expression. `algebra` turns that into a formula, its
cached value and its text. `sheets` puts steps, tables and words into blocks, and only `paper`
knows where they land.
"""
