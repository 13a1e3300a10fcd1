"""The rows that were left out: a note under the table, and a sheet if they are too many."""

from itertools import islice

from xlregress.data import DataSet
from xlregress.data.left_out import omissions, place
from xlregress.report.algebra.expression import Column
from xlregress.report.paper import theme
from xlregress.report.paper.blocks import Block, Body, Line, Page, Slot, Strip, gap, paragraph

NAME = "Left out"
_MOST_RUNS, _MOST_REASONS = 30, 8
_MOST_ROWS = 1_000_000


def left_out_note(data: DataSet) -> Block:
    lines = [
        paragraph(f"Left out: {rows} of the source ({reason}).", theme.NOTE)
        for rows, reason, _ in islice(omissions(data, _MOST_RUNS), _MOST_REASONS)
    ]
    if _needs_sheet(data):
        lines.append(paragraph(f"The sheet “{NAME}” lists every one.", theme.NOTE))
    return lines and [gap(4), *lines]


def left_out_pages(data: DataSet) -> list[Page]:
    if not _needs_sheet(data):
        return []
    return [
        _page(data, start, f"{NAME} {start // _MOST_ROWS + 1}" if start else NAME)
        for start in range(0, len(data.left_out), _MOST_ROWS)
    ]


def _needs_sheet(data: DataSet) -> bool:
    groups = list(omissions(data, _MOST_RUNS))
    return len(groups) > _MOST_REASONS or not all(group.is_whole for group in groups)


def _page(data: DataSet, start: int, name: str) -> Page:
    listed = list(data.left_out.items())[start : start + _MOST_ROWS]
    columns = ([place(data, row) for row, _ in listed], [reason for _, reason in listed])
    heads = ("Column" if data.lay_across else "Row", "Why it was left out")
    table: Block = [
        paragraph("What was left out of the source", theme.TITLE),
        Line([Slot(head, theme.LABEL_HEAD) for head in heads], is_heading=True),
        Body([Strip(Column(given=cells), theme.LABEL) for cells in columns], len(listed)),
    ]
    return Page(name, (13, 79), [table], is_long=True)
