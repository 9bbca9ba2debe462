"""The report of an import or an export."""

from random import Random

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.text import Text

from swotup.display.console import stdout
from swotup.display.safe import plain
from swotup.errors import UserError
from swotup.exchange.result import Report
from swotup.model.formatting import plural
from swotup.model.notes import AnyNote
from swotup.model.sides import all_sides
lazy from swotup.display.views.question import BLANK_LINE, answered_card
lazy from swotup.questions.build import make_question

BULLET = "  - "
_CARDS_SHOWN = 5


def print_report(report: Report) -> None:
    console, lines = stdout(), report_lines(report)
    # Styling takes a tenth of a millisecond a line, and a report can have a million.
    console.print(*lines[:1000], sep="\n", soft_wrap=True)
    console.file.write("".join(f"{line.plain}\n" for line in lines[1000:]))
    if report.new_notes:
        console.print(Text("\nThe first new cards", "bold yellow"))
        for _, note in report.new_notes[:_CARDS_SHOWN]:
            console.print(Panel(Group(*note_preview(note)), title=note.kind, title_align="left"))


def note_preview(note: AnyNote, *, dark: bool = True) -> list[RenderableType]:
    """Renders a note's first card, with its answer showing."""
    try:
        question = make_question(note, all_sides(note)[0].ordinal, Random(0))
    except UserError as error:
        return [plain(note.question), plain(str(error), "yellow")]
    return [part for part in answered_card(question, None, dark=dark)[0] if part is not BLANK_LINE]


def report_lines(report: Report) -> list[Text]:
    """Returns the summary, the cards in each deck, what was left out and any remarks."""
    headline, *rest = report.summary()
    lines = [plain(headline, "bold green")]
    width = max((len(f"{cards:,}") for cards in report.decks.values()), default=0)
    for name, cards in report.decks.items():
        lines.append(Text.assemble((f"  {cards:>{width},}  ", "cyan"), plain(name)))
    lines += map(plain, rest)
    for title, items in (
        ("Corrections", report.updated),
        ("Conflicts: your version stays (--overwrite takes the file's)", report.conflicts),
        ("Removed from the file, and kept here until you delete them", report.removed),
        (f"Left out: {plural(len(report.left_out), 'item')}", report.left_out),
        ("Worth a look", report.remarks),
    ):
        if items:
            lines += [Text(), Text(title, "bold yellow"), *(plain(BULLET + item) for item in items)]
    return lines
