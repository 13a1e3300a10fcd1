"""Individual papers for a class, their keys, and marking.

To issue: plan and roster -> drawing -> store -> exercise -> sheets.
To mark: store -> scripts -> marking (with tolerance and mistakes) -> feedback and gradebook.
"""
