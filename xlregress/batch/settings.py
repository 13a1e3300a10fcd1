"""A TOML file of settings, checked: each mistake is named, with the table that it is in."""

import difflib
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from xlregress.data.cells import quoted
from xlregress.errors import DataError, PlanError

Kind = tuple[str, tuple[type, ...]]  # in words, and in Python

TEXT = ("text in quotation marks", (str,))
TEXTS = ("text in quotation marks, or a list of texts", (str, list))
YES_OR_NO = ("true or false", (bool,))
WHOLE = ("a whole number", (int,))
NUMBER = ("a number", (float, int))
_MAX_BYTES = 10**7


def load(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES)
        # Notepad may begin a file with a byte order mark.
        return tomllib.loads(data.decode("utf-8-sig"))
    except FileNotFoundError:
        raise PlanError("There is no such file. Check its name and its folder.") from None
    except OSError as error:
        raise PlanError(f"The file cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise PlanError("A plan must be a text file, saved as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise PlanError(
            f"This is not valid TOML: {error}. Text goes in straight quotation marks, and a path "
            'has forward slashes, as in data = "marks/*.csv".'
        ) from None


def check_version(tables: Mapping[str, Any], newest: int) -> None:
    version = tables.get("version")
    if type(version) is int and version > newest:
        raise PlanError(
            f"This is a version {version} plan. Upgrade xlregress, which reads version {newest}."
        )
    if type(version) is not int or version != newest:
        raise PlanError(f"A plan must start with the line version = {newest}.")


def check_keys(
    table: Mapping[str, Any], known: Mapping[str, Kind], other_words: Mapping[str, str]
) -> None:
    for key, value in table.items():
        if key not in known:
            plain = key.lower().replace("-", "_")
            guesses = difflib.get_close_matches(other_words.get(plain, plain), known, n=1)
            hint = f" Did you mean {guesses[0]}?" if guesses else ""
            raise PlanError(
                f"There is no setting {quoted(key)}.{hint} "
                f"The settings are {', '.join(sorted(known))}."
            )
        words, types = known[key]
        is_mixed = known[key] is TEXTS and not all(type(text) is str for text in listed(value))
        if type(value) not in types or is_mixed:
            raise PlanError(f"{key} must be {words}, not {quoted(value)}.")


@contextmanager
def within(place: str) -> Iterator[None]:
    try:
        yield
    except (PlanError, DataError) as error:
        raise PlanError(f"{place}: {error.reason}") from None


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
