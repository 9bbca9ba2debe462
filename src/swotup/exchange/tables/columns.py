"""Works out which column of a table holds what."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from swotup.cardtext.cloze import OPENING
from swotup.errors import UserError
from swotup.exchange.result import excerpt
from swotup.exchange.tables.headings import roles
from swotup.exchange.tables.rows import TableRow

_HEADER_WITHIN_ROWS = 10
_SAMPLE_ROWS = 500
_SIDES = {"question", "answer"}
_TAG_LIKE = re.compile(r"[\w:+#/&-]{1,40}(?: [\w:+#/&-]{1,40}){0,9}")
_MACHINE_MADE = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:|[0-9a-f]{8}-[0-9a-f]{4}-|data:\w+/")
_REMEDY = "--columns Q,A names the columns of the question and the answer"


class Columns(Struct):
    """What each column holds. Columns are counted from 0."""

    question: int = 0
    answer: int = 1
    width: int = 2
    others: dict[str, list[int]] = {}
    """By role: tags, hint, explanation, choice, deck, kind and guid."""
    labels: dict[int, str] = {}
    """For a column in the explanation whose cells would make no sense without its heading."""
    forms: list[int] = []
    """The columns that make up the answer together, as in a table of verbs."""
    from_zero: bool = False
    """Whether choices are numbered from 0 where the answers do not show it."""
    skip: int = 0
    """How many rows come before the cards."""
    headings: list[str] = []
    unused: list[int] = []
    remark: str = ""

    def heading(self, column: int) -> str:
        return self.headings[column].strip() if column < len(self.headings) else ""

    def name(self, column: int) -> str:
        """Returns how the report names a column: by number, with its heading."""
        heading = self.heading(column)
        return f"column {column + 1}" + (f" ({excerpt(heading)})" if heading else "")


def find_columns(
    rows: Sequence[TableRow], given: str, declared: dict[str, list[int]], headings: list[str]
) -> Columns:
    """Works out the columns, from `given` (--columns), Anki's `#` lines, or the rows."""
    wanted = [name.strip() for name in given.split(",")] if given else []
    if len(wanted) not in (0, 2, 3):
        raise UserError("--columns takes two or three names or numbers: question, answer, tags.")
    skip = 0 if headings or declared else _header_end(rows, wanted)
    headings = rows[skip - 1].cells if skip else headings
    sample = [row.cells for row in rows[skip : skip + _SAMPLE_ROWS]]
    widths = Counter(len(cells) for cells in sample if len(cells) > 1).most_common(1)
    width = len(headings) or (widths[0][0] if widths else 2)
    columns = Columns(width=width, others=dict(declared), skip=skip, headings=headings)
    taken = {column for listed in declared.values() for column in listed}
    widest = max([width, *map(len, sample)])
    named = dict(enumerate(roles(headings)))
    free = {c: named.get(c, "").replace("form", "") for c in range(width) if c not in taken}
    values = {c: [v for cells in sample if (v := "".join(cells[c : c + 1]).strip())] for c in free}
    if wanted:
        chosen = [_column(name, headings, widest) for name in wanted]
        columns.question, columns.answer, *tags = chosen
        if tags:
            columns.others["tags"] = tags
    else:
        if (gapped := _column_of_gaps(free, values)) is not None:
            free = {c: role.replace("question", "") for c, role in free.items()}
            free[gapped] = "question"
        chosen = _choose_sides(columns, free, values, anki=bool(declared))
    sides = [values.get(column) for column in chosen]
    for column, role in free.items():
        if column in chosen:
            continue
        if role in ("tags", "hint", "explanation", "choice", "deck", "kind"):
            columns.others.setdefault(role, []).append(column)
        elif wanted or role == "other" or _is_bookkeeping(values[column], sides):
            if values[column]:
                columns.unused.append(column)
        else:
            is_tags = not headings and not declared and _are_tags(values[column], width)
            columns.others.setdefault("tags" if is_tags else "explanation", []).append(column)
            if column in named and not role and (heading := headings[column].strip()):
                columns.labels[column] = f"{heading}: "
    # A letter in the answer means the choice that has it in its heading, wherever that stands.
    columns.others.get("choice", []).sort(
        key=lambda c: columns.heading(c).lower().rstrip(".)")[-1:]
    )
    columns.width = max(width, max(chosen) + 1)
    return columns


def _column_of_gaps(free: dict[int, str], values: dict[int, list[str]]) -> int | None:
    """Returns the column that holds the most clozes, if half of the rows have one there."""
    counts = {c: sum(bool(OPENING.search(value)) for value in values[c]) for c in free}
    best = max(counts, key=counts.__getitem__, default=None)
    rows = max(map(len, values.values()), default=0)
    return best if best is not None and 2 * counts[best] > rows else None


def _header_end(rows: Sequence[TableRow], wanted: list[str]) -> int:
    """Returns the number of rows up to and including the header, or 0 without one."""
    names = {name.casefold() for name in wanted if not name.isdecimal()}
    top = [[cell.strip() for cell in row.cells] for row in rows[:_HEADER_WITHIN_ROWS]]
    for index, cells in enumerate(top):
        if names and names <= {cell.casefold() for cell in cells}:
            return index + 1
    filled = [sum(map(bool, cells)) for cells in top]
    for index, cells in enumerate(top):
        # Below another row as wide, "word, mot" is a card: only both sides' names make a header.
        if max(filled[:index], default=0) < max(2, filled[index]):
            is_header = _reads_as_header(cells, rows[index + 1 : index + 21])
        else:
            is_header = set(roles(cells)) >= _SIDES and sum(n > 1 for n in filled[:index]) < 3
        if is_header:
            return index + 1
    return 0


def _reads_as_header(cells: list[str], below: Sequence[TableRow]) -> bool:
    known = [role for role in roles(cells) if role]
    wide = sum(map(bool, cells)) > 2
    if known.count("choice") > 1 and "question" in known:
        return True
    known = [role for role in known if role != "choice"]
    if len(known) > 1 and (wide or not {*_SIDES, "side"}.isdisjoint(known)):
        return True
    if all(len(cell.split()) <= 2 for cell in cells):
        if "question" in known and not any(cell[:1].islower() for cell in cells):
            return True
        if len(cells) > 3 and roles(cells)[0] in ("question", "form"):
            return True
    return wide and _heads_numbers(cells, below)


def _heads_numbers(cells: list[str], below: Sequence[TableRow]) -> bool:
    """Returns whether the row is all words, and one of them stands above a column of numbers."""
    if len(below) < 3 or any(not cell[:1].isalpha() or len(cell.split()) > 3 for cell in cells):
        return False
    columns = zip(*(row.cells for row in below), strict=False)
    return any(all(cell.strip().isdecimal() for cell in column) for column in columns)


def _column(name: str, headings: list[str], widest: int) -> int:
    folded = [heading.strip().casefold() for heading in headings]
    if name.isdecimal() and len(name) < 5 and 1 <= int(name) <= widest:
        return int(name) - 1
    if name and name.casefold() in folded:
        return folded.index(name.casefold())
    if re.fullmatch("[A-Z]", name) and ord(name) - ord("A") < widest:
        return ord(name) - ord("A")
    named = f", named {', '.join(map(excerpt, headings))}" if headings else ""
    raise UserError(f"--columns: there is no column {excerpt(name)}. There are {widest}{named}.")


def _choose_sides(
    columns: Columns, free: dict[int, str], values: dict[int, list[str]], *, anki: bool
) -> list[int]:
    """Sets the question's and the answer's column, and says so where that is a guess."""
    plain = [c for c, role in free.items() if role in ("", "side") and values[c]]
    if len(plain) + sum(role in ("question", "answer") for role in free.values()) > 2 and not anki:
        # Row numbers and a chapter's name often stand first.
        plain.sort(key=lambda c: (free[c] != "side", _counts_rows(values[c]), _repeats(values[c])))
    rest = [c for c, role in free.items() if role not in ("tags", "deck", "kind", "other")]
    found = list(free.values())
    if found.count("choice") > 1 and "question" in found and "answer" not in found:
        raise UserError(f"no column is named as that of the right choice. {_REMEDY}.")
    spare = [*plain, *sorted(rest, key=lambda c: not values[c]), columns.width]
    named = [[c for c, role in free.items() if role == side] for side in ("question", "answer")]
    spare = [c for c in spare if all(c not in listed[:1] for listed in named)]
    columns.question = next(iter(named[0] + spare))
    columns.answer = next(
        c for c in [*named[1], *spare, columns.width + 1] if c != columns.question
    )
    if not any(named):
        columns.question, columns.answer = sorted((columns.question, columns.answer))
    forms = [c for c in plain if c != columns.question and columns.heading(c)]
    forms = [c for c in forms if not _is_bookkeeping(values[c], [])]
    is_cloze = any(map(OPENING.search, values.get(columns.question, ())))
    if (
        len(forms) > 1
        and columns.answer in forms
        and not (anki or is_cloze or free[columns.answer])
    ):
        columns.forms = forms
        columns.remark = (
            f"The questions were taken from {columns.name(columns.question)}, and each answer "
            f"lists {len(forms)} columns under their headings. If that is wrong: {_REMEDY}."
        )
        return [columns.question, *forms]
    sure = anki or all(len(listed) == 1 for listed in named)
    if not sure and (len([c for c in free if values[c]]) > 2 or columns.headings):
        columns.remark = (
            f"The questions were taken from {columns.name(columns.question)} and the answers from "
            f"{columns.name(columns.answer)}. If that is wrong: {_REMEDY}."
        )
    return [columns.question, columns.answer]


def _is_bookkeeping(values: list[str], sides: list[list[str] | None]) -> bool:
    """Returns whether a column holds row numbers, times, ids, files or a copy of a side."""
    if values and (all(map(_MACHINE_MADE.match, values)) or values in sides):
        return True
    return _counts_rows(values)


def _counts_rows(values: list[str]) -> bool:
    numbers = [int(value) for value in values[1:] if value.isdecimal() and len(value) < 10]
    steps = [after - before for before, after in pairwise(numbers)]
    return len(numbers) == len(values) - 1 and bool(steps) and steps.count(1) > 0.8 * len(steps)


def _repeats(values: list[str]) -> bool:
    return len(values) > 3 and len(set(values)) <= len(values) / 3


def _are_tags(values: list[str], width: int) -> bool:
    single = width == 3 and all(" " not in value for value in values)
    tag_like = sum(bool(_TAG_LIKE.fullmatch(value)) for value in values) >= 0.9 * len(values)
    return tag_like and (len(set(values)) <= 0.7 * len(values) or (single and len(values) < 5))
