"""A file's data, split by the values in one of its columns."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from xlregress.data.cells import as_text, listed
from xlregress.data.dataset import DataSet
from xlregress.data.source import Source
from xlregress.errors import DataError

MAX_GROUPS = 10_000


class Group(NamedTuple):
    column: str
    label: str  # "" for the rows of data that have none
    data: DataSet
    rows: list[int]  # as the file numbers them
    row_labels: tuple[str, list[str]] | None


def groups_of(source: Source) -> Iterator[Group]:
    """In the order in which they first appear."""
    table, data, by = source.table, source.data, source.group_column
    assert by is not None
    labels = list(map(_label, listed(table.grid.columns([by], table.rows)[by])))
    first_row = table.grid.row_number(table.rows.start)
    members, left_out = defaultdict(list), defaultdict(list)
    for position, index in enumerate(np.flatnonzero(data.kept).tolist()):
        members[labels[index]].append((position, first_row + index))
    if len(members) > MAX_GROUPS:
        raise DataError(
            f"{table.name(by)} has {len(members):,} groups, and the limit is {MAX_GROUPS:,}."
        )
    for row, reason in data.left_out.items():
        label = labels[row - first_row] if 0 <= row - first_row < len(labels) else ""
        if label and reason.startswith("no value"):
            members.setdefault(label, [])  # a group that is all gaps must not vanish
        left_out[label if label in members else ""].append((row, reason))
    names = source.row_labels()
    for label, own in members.items():
        positions = [position for position, _ in own]
        omitted = dict(sorted({*left_out[label], *left_out[""]}))
        part = replace(
            data,
            y=data.y[positions],
            x=data.x[:, positions],
            kept=np.ones(len(own), bool),
            left_out=omitted,
        )
        own_names = names and (names[0], [names[1][position] for position in positions])
        yield Group(table.name(by), label, part, [row for _, row in own], own_names)


def _label(cell: object) -> str:
    return as_text(cell).removesuffix(" 00:00:00")
