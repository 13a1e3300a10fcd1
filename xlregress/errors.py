"""Every failure that a user can cause, with its reason in words."""

from enum import StrEnum


class CellError(StrEnum):
    """A spreadsheet's error value."""

    NULL = "#NULL!"
    DIV0 = "#DIV/0!"
    VALUE = "#VALUE!"
    REF = "#REF!"
    NAME = "#NAME?"
    NUM = "#NUM!"
    NA = "#N/A"
    GETTING_DATA = "#GETTING_DATA"
    SPILL = "#SPILL!"
    CONNECT = "#CONNECT!"
    BLOCKED = "#BLOCKED!"
    UNKNOWN = "#UNKNOWN!"
    FIELD = "#FIELD!"
    CALC = "#CALC!"
    BUSY = "#BUSY!"


class XlregressError(Exception):
    """Something that the user can put right. `reason` says what, and how."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class DataError(XlregressError, ValueError):
    """The data or the arguments have no answer. `error` is what a cell should show."""

    def __init__(self, reason: str, error: CellError = CellError.VALUE) -> None:
        super().__init__(reason)
        self.error = error


class OutputError(XlregressError):
    """A file cannot be written, or should not be."""


class PlanError(XlregressError):
    """A plan file has a mistake in it."""


class SetupError(XlregressError):
    """The add-in cannot be installed or run on this computer as it is."""
