"""Splits text into rows of cells, and guesses the separator that does it best."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from swotup.errors import UserError
from swotup.exchange.result import check_count

MAX_COLUMNS = 1000
MAX_CELLS = 10**7
_NAMES = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}

# Separators, each with its score if it splits every row alike.
_QUOTING = {"\t": 1.25, ",": 1.0, ";": 1.0, "|": 1.0}
_FREE = {
    **dict.fromkeys(("---", "::", ";;", "||", "->", "=>", "→", " -- "), 1.02),
    **dict.fromkeys((" - ", " – ", " — ", " = ", " : "), 0.9),
    **dict.fromkeys((": ", "：", "，", "；", "=", "—", "--"), 0.8),
}
_SIGNS = re.compile(r"([-/|~#@%^=;])\1{1,9}|<[-=]{0,3}>|[-=]{1,3}>|[~@]| / ")
_LONGER = re.compile(r"---|;;|\|\||->|=>")
_ITEM = re.compile(r" *(?:[-•*–]|\(?(?:[0-9]{1,2}|[a-hA-H])[.)]) ")
_SAMPLE_CHARACTERS = 100_000
_SAMPLE_ROWS = 300
_MAX_REREAD_LINES = 1_000_000


class TableRow(NamedTuple):
    line: int
    cells: list[str]


def parse_separator(separator: str) -> str:
    """Returns the separator that a user means by itself, by its name, or with `\\t` or `\\n`."""
    named = (_NAMES | {"newline": "\n"}).get(separator.lower(), separator)
    return named.replace("\\t", "\t").replace("\\n", "\n")


def _name_of(separator: str) -> str:
    return next((name for name, mark in _NAMES.items() if mark == separator), f'"{separator}"')


def split(
    text: str, separator: str, row_separator: str = "", line: int = 1, comment: str = ""
) -> Iterator[TableRow]:
    """Yields the rows that are not empty. `line` is the line on which the text starts.

    A line that starts with `comment` is not split, and its quotes open nothing.
    """
    if len(separator) == 1 and separator not in '"\n' and not row_separator:
        rows = _quoted(text, separator, line, comment)
    else:
        rows = _unquoted(text, separator, row_separator or "\n", line)
    for row in rows:
        if len(row.cells) > MAX_COLUMNS:
            raise UserError(f"line {row.line} has more than {MAX_COLUMNS:,} columns.")
        if row.cells and (row.cells[0].strip() or "".join(row.cells).strip()):
            yield row


def _unquoted(text: str, separator: str, row_separator: str, line: int) -> Iterator[TableRow]:
    check_count(text.count(row_separator), "rows")
    pieces = _between_semicolons(text, separator) if row_separator == ";" else None
    for piece in pieces or text.split(row_separator):
        blank = piece[: len(piece) - len(piece.lstrip())].count("\n")
        yield TableRow(line + blank, piece.strip("\n").split(separator, MAX_COLUMNS))
        line += piece.count("\n") + row_separator.count("\n")


def _between_semicolons(text: str, separator: str) -> list[str]:
    """Splits text into rows at semicolons, except for those that are a definition's punctuation."""
    rows: list[list[str]] = []
    for piece in re.split(";(?! )" if re.search(r";\S", text) else ";", text.rstrip("; \n")):
        if separator in piece or not rows:
            rows.append([])
        rows[-1].append(piece)
    return [";".join(pieces) for pieces in rows]


def quotes_join_rows(rows: list[TableRow]) -> bool:
    """Returns whether quotation marks have swallowed whole rows of a file with tabs."""
    joined = ("\t".join(cells) for _, cells in rows if len(cells) == 1 or "\t" in "".join(cells))
    return any(all(line.count("\t") == 1 for line in text.split("\n")) for text in joined)


def _quoted(text: str, separator: str, first_line: int, comment: str) -> Iterator[TableRow]:
    """Yields CSV rows. Quizlet quotes nothing, so quotes that are not valid CSV are text."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    lines = io.StringIO(text, newline="\n").readlines()
    sample = text[:_SAMPLE_CHARACTERS]
    padded = separator != "\t" and f'"{separator} "' in sample and f'"{separator}"' not in sample
    start = reread = 0

    def feed(index: int) -> str:
        is_comment = comment and index == start and lines[index].startswith(comment)
        return '"' + lines[index].replace('"', '""') + '"' if is_comment else lines[index]

    while start < len(lines):
        base, rest = start, map(feed, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, strict=True, skipinitialspace=padded)
        try:
            for cells in reader:
                yield TableRow(first_line + start, cells)
                start = base + reader.line_num
        except csv.Error:
            reread += base + reader.line_num - start - 1
            if reread > _MAX_REREAD_LINES:
                raise UserError(f"the quotes from line {first_line + start} never end.") from None
            yield TableRow(first_line + start, _split_loosely(lines[start].rstrip("\n"), separator))
            start += 1


def _split_loosely(line: str, separator: str) -> list[str]:
    """Splits a line that is not valid CSV. Only quotes around a whole cell are removed."""
    mark = re.escape(separator)
    cell = re.compile(rf'(?:^|{mark})(?: *"((?:[^"]|"")*+)" *(?={mark}|$)|([^{mark}]*))')
    found = islice(cell.finditer(line), MAX_COLUMNS + 1)
    cells = [match[2] if match[1] is None else match[1].replace('""', '"') for match in found]
    return line.split(separator, MAX_COLUMNS) if line.startswith(separator) else cells


def with_lists_joined(rows: list[TableRow]) -> list[TableRow]:
    """Joins the lines of a list back into their cell: Quizlet exports them as rows of one cell."""
    joined: list[TableRow] = []
    loose: list[TableRow] = []
    for row in [*rows, TableRow(0, ["", ""])]:
        if len(row.cells) == 1:
            loose.append(row)
            continue
        if not loose:
            joined.append(row)
            continue
        lines = [one.cells[0] for one in loose]
        if _ITEM.match(lines[-1]) and _ITEM.match(row.cells[0]):
            if _ITEM.match(lines[0]):
                # Numbered terms, one of which has no definition.
                joined += loose
            else:
                row = TableRow(loose[0].line, ["\n".join([*lines, row.cells[0]]), *row.cells[1:]])
        elif joined and all(map(_ITEM.match, lines)):
            joined[-1].cells[-1] = "\n".join([joined[-1].cells[-1], *lines])
        else:
            joined += loose
        joined.append(row)
        loose = []
    return joined[:-1]


def guess_separators(text: str) -> tuple[str, str]:
    """Returns the separators of cells ("" if there is none) and of rows ("" for a line end)."""
    sample = text[:_SAMPLE_CHARACTERS]
    is_one_line = "\n" not in sample.strip()
    may_wrap = text.rstrip().endswith(";") and "\n;" not in sample
    for separator in "\t," if is_one_line else "\t" if may_wrap else "":
        rows = [row.split(separator) for row in _between_semicolons(sample, separator)]
        terms = all(cells[1:] and cells[0] and "\n" not in cells[0] for cells in rows)
        if len(rows) > 1 and terms and (separator == "," or max(map(len, rows)) == 2):
            return separator, ";"
    scores = {
        separator: belief * _fit(sample, separator)
        for separator, belief in (_QUOTING | _FREE | _custom_separators(sample)).items()
        if separator in sample and not (separator == "::" and "{{c" in sample)
    }
    ranked = [mark for mark in sorted(scores, key=lambda mark: -scores[mark]) if scores[mark] > 0.2]
    if len(ranked) > 1 and scores[ranked[0]] == scores[ranked[1]]:
        first, second = map(_name_of, ranked[:2])
        raise UserError(
            f"its columns could be separated by {first} or by {second}. "
            f"Say which, as in --separator {first}."
        )
    return next(iter(ranked), ""), ""


def _custom_separators(sample: str) -> dict[str, float]:
    """Scores runs of signs that most lines hold, since Quizlet takes any separator."""
    lines = sample.strip().split("\n", _SAMPLE_ROWS)[:_SAMPLE_ROWS]
    runs = Counter(run for line in lines for run in {m[0] for m in _SIGNS.finditer(line)})
    common = {run for run, times in runs.items() if times > max(1, 0.8 * len(lines))} - _FREE.keys()
    # "-----" beats the "---" in it, and otherwise the usual separators come first.
    return {run: 1.03 if _LONGER.search(run) else 0.6 for run in sorted(common)}


def _fit(sample: str, separator: str) -> float:
    """Scores a separator: near 1 if it splits all rows alike, and is not just punctuation."""
    try:
        rows = [row.cells for row in islice(split(sample, separator), _SAMPLE_ROWS)]
    except UserError:
        return 0.0
    divided = [cells for cells in rows if len(cells) > 1]
    if not divided:
        return 0.0
    alike = max(Counter(map(len, divided)).values())
    # A cell that starts with a quote of its own was cut out of a longer one.
    doubts = sum(any(cell.count('"') % 2 for cell in cells) for cells in divided) / 4
    if separator in ",;":
        doubts += sum(cells[1][:1] == " " for cells in divided) / 3
        doubts += sum(cells[0][-1:].isdigit() and cells[1][:1].isdigit() for cells in divided) / (
            20 if separator == "," else 100
        )
    return (0.7 * len(divided) + 0.3 * alike - doubts) / len(rows)
