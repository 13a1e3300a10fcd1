"""Which files were returned, and whose each one is."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from xlregress.coursework.gradebook import MISSING
from xlregress.coursework.records import ClassSet
from xlregress.coursework.scripts import UNREADABLE, Script

_SHORTEST_ID = 3  # a shorter word in a file's name may be the number of a week


def returned_files(folder: Path, ours: set[Path]) -> Iterator[Path]:
    """Less our own, and what file managers and open spreadsheets leave about."""

    def is_wanted(path: Path) -> bool:
        is_litter = path.name.lower() in ("__macosx", "thumbs.db", "desktop.ini", ".ds_store")
        return not (
            is_litter or path.name.startswith(("~$", "._", ".~lock")) or path.resolve() in ours
        )

    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if is_wanted(Path(parent, name)))
        paths = (Path(parent, name) for name in sorted(names))
        yield from (path for path in paths if is_wanted(path) and path.is_file())


def sorted_out(
    issued: ClassSet, scripts: Sequence[Script]
) -> tuple[dict[str, list[Script]], list[Script]]:
    """Each student's scripts, by their paper's code; and those that are nobody's.

    A script goes by its code, or else by its data, or else by an id in its file's name.
    """
    ids = {student.code: student.id for student in issued.students}
    by_data: dict[object, str] = {tuple(student.pairs): student.code for student in issued.students}
    by_id = {student.id.casefold(): student.code for student in issued.students}
    by_code, strays = defaultdict(list), []
    for script in scripts:
        code, owner = script.code if script.code in ids else None, by_data.get(tuple(script.data))
        script = _if_genuine(script, code, owner)
        found, by_name = code or owner, _named_in(script.file, by_id)
        if found and by_name and found != by_name:
            problem = f"It is named for {ids[by_name]}, but is the paper of {ids[found]}."
            by_code[by_name].append(Script(script.file, status=MISSING, problem=problem))
            script = replace(script, doubt=f"{script.doubt} {script.file}: {problem}".strip())
        if found:
            by_code[found].append(script)
        elif by_name:
            by_code[by_name].append(replace(script, code=""))
        else:
            strays.append(script)
    return by_code, strays


def _if_genuine(script: Script, by_code: str | None, by_data: str | None) -> Script:
    if by_code and by_data and by_code != by_data:
        problem = "It has this student’s code, but the data of another’s paper."
    elif not (by_code or by_data or script.status):
        problem = "This is not one of this class’s papers."
    else:
        return script
    return replace(script, status=UNREADABLE, problem=problem)


def _named_in(file: str, by_id: Mapping[str, str]) -> str | None:
    words = re.split(r"[\s_/()]+", file.casefold().rpartition(".")[0])
    named = {by_id[word] for word in words if word in by_id and len(word) >= _SHORTEST_ID}
    return named.pop() if len(named) == 1 else None
