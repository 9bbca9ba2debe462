"""Tables whose columns line up, and which lose no cell however narrow the screen."""

from itertools import zip_longest

from rich.cells import cell_len
from rich.text import Text

from swotup.display.text.drawing import FAINT, STRONG, Lines, wrapped

GUTTER = 2


def table(rows: list[list[Text]], aligns: list[str], width: int) -> Lines:
    """Draws a table whose first row is the heading. An alignment is left, center or right."""
    for heading in rows[0]:
        heading.stylize(STRONG)
    widths = _column_widths(rows, width - GUTTER * (len(aligns) - 1))
    if widths is None:
        return _as_paragraphs(rows, width)
    heading_lines, *body = (_row(row, widths, aligns) for row in rows)
    rule = Text.styled((" " * GUTTER).join("─" * size for size in widths), FAINT)
    return [*heading_lines, rule, *(line for lines in body for line in lines)]


def _column_widths(rows: list[list[Text]], room: int) -> list[int] | None:
    """Narrows the widest columns to fit. Returns None if a word would have to be split."""
    columns = [[cell.plain for cell in column] for column in zip(*rows, strict=True)]
    widths = [max(2, *map(cell_len, column)) for column in columns]
    if sum(widths) <= room:
        return widths
    least = [max([2, *map(cell_len, " ".join(column).split())]) for column in columns]
    for cap in range(room, 0, -1):
        capped = [max(low, min(high, cap)) for low, high in zip(least, widths, strict=True)]
        if sum(capped) <= room:
            return capped
    return None


def _row(cells: list[Text], widths: list[int], aligns: list[str]) -> Lines:
    lines = []
    for parts in zip_longest(*map(wrapped, cells, widths, strict=False), fillvalue=Text()):
        line, owed = Text(), 0
        for part, width, align in zip(parts, widths, aligns, strict=True):
            spare = width - part.cell_len
            before = {"right": spare, "center": spare // 2}.get(align, 0)
            line.append(" " * (owed + before)).append_text(part)
            owed = spare - before + GUTTER
        lines.append(line)
    return lines


def _as_paragraphs(rows: list[list[Text]], width: int) -> Lines:
    """Draws each row as a paragraph of headings and values, for a narrow screen."""
    headings, *body = rows
    lines: Lines = []
    for row in body or [[Text()] * len(headings)]:
        pairs = zip(headings, row, strict=True)
        record = Text("; ").join(Text(": ").join(filter(None, pair)) for pair in pairs)
        lines += [Text(), *wrapped(record, width)]
    return lines[1:]
