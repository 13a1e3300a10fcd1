"""The worksheet functions in LibreOffice Calc.

`addin` and `link` go inside the extension and run in LibreOffice's own Python, which has no numpy.
They pass values to `worker`, which runs in ours.
"""
