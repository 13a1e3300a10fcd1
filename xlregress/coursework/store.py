"""The class set on disk, beside the keys. Every later release must read version 1."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from xlregress.coursework.records import Assignment, ClassSet, Question, Recipe, Scale, Student
from xlregress.errors import OutputError, PlanError
from xlregress.xlsx.output import make_folder, writing

VERSION = 1
PAPERS, KEYS, ANSWERS = "papers", "keys", "answers.xlsx"


def path_in(folder: Path) -> Path:
    return folder / KEYS / "class.json"


def save(issued: ClassSet, folder: Path) -> None:
    make_folder(folder)
    make_folder(folder / KEYS, private=True)
    with writing(path_in(folder)) as file:
        file.write(json.dumps({"version": VERSION, **asdict(issued)}).encode())


def load(folder: Path) -> ClassSet | None:
    path = path_in(folder)
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] > VERSION:
            raise PlanError(f"{path}: This is from a later xlregress. Upgrade to read it.")
        return _class_set(stored)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise OutputError(f"{path}: This cannot be read: {error.strerror}.") from None
    except (ValueError, LookupError, TypeError):
        raise PlanError(f"{path}: This is damaged. Restore it from a backup.") from None


def _class_set(stored: dict[str, Any]) -> ClassSet:
    recipe = stored["recipe"]
    scales = {axis: recipe[axis] and Scale(**recipe[axis]) for axis in "xy"}
    return ClassSet(
        stored["secret"],
        Assignment(**stored["assignment"]),
        Recipe(**recipe | scales),
        [Question(**question) for question in stored["questions"]],
        [Student(**student) for student in stored["students"]],
    )
