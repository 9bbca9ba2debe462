"""`swotup read`."""

import click

from swotup.cli.arguments import decks_argument, plain_option
from swotup.cli.opening import has_terminal, open_collection
from swotup.cli.output import tell
lazy from swotup.display.console import stdout
lazy from swotup.display.safe import plain as as_text
lazy from swotup.display.views.lesson import NO_LESSONS, formula_sheet, lesson_rows
lazy from swotup.services.lessons import book
lazy from swotup.tui.app import run
lazy from swotup.tui.screens.lessons import BookScreen


@click.command()
@decks_argument
@click.option("--search", default="", metavar="QUERY", help="Only the lessons that this finds.")
@click.option("--formulas", is_flag=True, help="Print only the sheet of their formulas.")
@plain_option
def read_command(decks: tuple[str, ...], search: str, formulas: bool, plain: bool) -> None:
    """Read the decks' lessons as a book, which ends with a sheet of their formulas."""
    with open_collection() as collection, collection.visiting(*decks) as store:
        pages = book(store, store.decks(*decks), search)
        if not pages:
            tell("No lesson matches." if search else NO_LESSONS)
        elif has_terminal() and not (plain or formulas) and store is collection:
            run(collection, lambda: BookScreen(pages))
        else:
            console, last_deck = stdout(), None
            for deck, lesson in () if formulas else pages:
                if deck != last_deck:
                    console.rule(as_text(store.library.decks[deck].title or deck, "bold"))
                last_deck = deck
                for row in ("", *lesson_rows(lesson), ""):
                    console.print(row)
            for row in formula_sheet(pages):
                console.print(row)
