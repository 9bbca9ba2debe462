"""The report of an import or an export."""

from rich.text import Text

from swotup.display.console import stdout
from swotup.display.safe import plain
from swotup.exchange.result import Report
from swotup.model.formatting import plural

BULLET = "  - "


def print_report(report: Report) -> None:
    console, lines = stdout(), report_lines(report)
    # Styling takes a tenth of a millisecond a line, and a report can have a million.
    console.print(*lines[:1000], sep="\n", soft_wrap=True)
    console.file.write("".join(f"{line.plain}\n" for line in lines[1000:]))


def report_lines(report: Report) -> list[Text]:
    """Returns the summary, the cards in each deck, what was left out and any remarks."""
    headline, *rest = report.summary()
    lines = [plain(headline, "bold green")]
    width = max((len(f"{cards:,}") for cards in report.decks.values()), default=0)
    for name, cards in report.decks.items():
        lines.append(Text.assemble((f"  {cards:>{width},}  ", "cyan"), plain(name)))
    lines += map(plain, rest)
    for title, items in (
        (f"Left out: {plural(len(report.left_out), 'item')}", report.left_out),
        ("Worth a look", report.remarks),
    ):
        if items:
            lines += [Text(), Text(title, "bold yellow"), *(plain(BULLET + item) for item in items)]
    return lines
