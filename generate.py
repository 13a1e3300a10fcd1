"""Write every file that comes from the registry: python generate.py"""

from collections import Counter
from pathlib import Path
from string import ascii_uppercase

from xlregress.functions import REGISTRY, examples
from xlregress.hosts.excel import wrappers
from xlregress.hosts.excel.self_test import self_test
from xlregress.hosts.lambdas.workbook import lambda_workbook
from xlregress.xlsx.output import save

INTRODUCTION = """\
# Worksheet functions

<!-- Written by generate.py from the registry. Edit the functions, not this page. -->

y always comes before x, as in SLOPE and LINEST. Include the headings in every range to get named
rows. Leave an option empty to skip it: `=MULTIREG(A1:A8, B1:C8, , 0.01)`. If a formula shows an
error, REG_CHECK on the same ranges says why. See also [models](models.md), for categories, weights
and what to use in place of LINEST or the ToolPak; [rules for data](data.md); and setting up
[Excel](excel.md) or [LibreOffice](libreoffice.md).
"""
GROUPS = {
    "The line": ("line", "working"),
    "Correlation": ("correlation",),
    "A model": ("model", "one_number", "by_row", "hypotheses", "checking"),
    "Curves, and beyond": ("curves", "beyond", "two_way"),
}


def table(head, rows):
    def line(cells):
        return "| " + " | ".join(f"{c:.6g}" if isinstance(c, float) else c for c in cells) + " |\n"

    return line(head) + line(["---"] * len(head)) + "".join(map(line, rows))


def groups():
    modules = {module: title for title, own in GROUPS.items() for module in own}
    by_module = {module: [] for module in modules}
    for function in REGISTRY.values():
        by_module.setdefault(function.call.__module__.rpartition(".")[2], []).append(function)
    found = {}
    for module, functions in by_module.items():
        found.setdefault(modules.get(module, "Others"), []).extend(functions)
    return found


def section(function, shared):
    result = function.call(*function.example)
    formula = f"`={function.name}({', '.join(map(examples.typed, function.example))})`"
    if isinstance(result, list):
        example = f"{formula} spills:\n\n{table([''] * len(result[0]), result)}"
    else:
        example = f"{formula} gives {result:.6g}.\n"
    own = [[a.name, a.help] for a in function.arguments if a not in shared]
    opening = f"## {function.name}\n\n`{function.usage}`\n\n{function.description}\n"
    return "\n".join([opening, table(["Argument", "Meaning"], own), example])


def page():
    uses = Counter(argument for f in REGISTRY.values() for argument in f.arguments)
    shared = [a for a in REGISTRY["MULTIREG"].arguments if a.optional and uses[a] > 1]
    links = [
        [title, ", ".join(f"[{f.name}](#{f.name.lower()})" for f in functions)]
        for title, functions in groups().items()
    ]
    cells = [[f"**{i}**", *row] for i, row in enumerate(examples.TABLE, start=1)]
    return "\n".join(
        [
            INTRODUCTION,
            table(["For", "Functions"], links),
            "These options mean the same, and come in this order, wherever they appear.\n",
            table(["Option", "Meaning"], [[a.name, a.help] for a in shared]),
            "The examples use these cells, and show six digits.\n",
            table(["", *ascii_uppercase[: len(examples.TABLE[0])]], cells),
            *(section(f, shared) for functions in groups().values() for f in functions),
        ]
    )


def generate(project):
    texts = {
        "docs/functions.md": page(),
        "vba_shim/Functions.bas": wrappers.functions_module(),
        "vba_shim/Descriptions.bas": wrappers.help_module(),
    }
    for name, text in texts.items():
        (project / name).write_text(text, encoding="utf-8", newline="\n")
    save(self_test(), project / "workbooks" / "self-test.xlsx", "self-test", force=True)
    save(lambda_workbook(), project / "workbooks" / "lambdas.xlsx", "lambdas", force=True)


if __name__ == "__main__":
    generate(Path(__file__).parent)
