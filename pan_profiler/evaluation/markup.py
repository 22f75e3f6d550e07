"""Tables for a paper, in which whatever users wrote stays text."""

import re
from collections.abc import Callable, Sequence

from pan_profiler.core.errors import UsageError
from pan_profiler.formats.tables.writing import delimited_text

Rows = Sequence[Sequence[str]]
_NUMBER = re.compile(r"[-+]?[\d.e+-]*")
_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>|&~$]")
_LATEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    # At the start of a row, these would be read as options of the line break before it.
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
)


def format_table(header: Sequence[str], rows: Rows, markup: str) -> str:
    """The table in one of the `MARKUPS`, without a last line break."""
    if markup not in MARKUPS:
        raise UsageError(f"there is no format {markup}; there are {', '.join(MARKUPS)}")
    header, *rows = [[" ".join(cell.split()) for cell in row] for row in (header, *rows)]
    return "\n".join(MARKUPS[markup](header, rows))


def _markdown(header: Sequence[str], rows: Rows) -> list[str]:
    escaped = [[_MARKDOWN_SPECIAL.sub(r"\\\g<0>", cell) for cell in row] for row in (header, *rows)]
    rule = ["---:" if numeric else "---" for numeric in _numeric_columns(header, rows)]
    return [f"| {' | '.join(row)} |" for row in (escaped[0], rule, *escaped[1:])]


def _latex(header: Sequence[str], rows: Rows) -> list[str]:
    alignment = "".join("r" if numeric else "l" for numeric in _numeric_columns(header, rows))
    head, *body = [
        " & ".join(cell.translate(_LATEX_ESCAPES) for cell in row) + r" \\"
        for row in (header, *rows)
    ]
    opening = rf"\begin{{tabular}}{{{alignment}}}"
    return [opening, r"\hline", head, r"\hline", *body, r"\hline", r"\end{tabular}"]


def _csv(header: Sequence[str], rows: Rows) -> list[str]:
    return delimited_text(header, rows).splitlines()


def _numeric_columns(header: Sequence[str], rows: Rows) -> list[bool]:
    return [all(_NUMBER.fullmatch(row[index]) for row in rows) for index in range(len(header))]


MARKUPS: dict[str, Callable[[Sequence[str], Rows], list[str]]] = {
    "markdown": _markdown,
    "latex": _latex,
    "csv": _csv,
}
