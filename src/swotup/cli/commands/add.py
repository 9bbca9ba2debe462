"""`swotup add`."""

import click

from swotup.cli.arguments import complete_decks
from swotup.cli.output import tell
lazy from swotup.cardtext import cloze
lazy from swotup.cli.opening import has_terminal, open_collection
lazy from swotup.errors import UserError
lazy from swotup.model.formatting import plural
lazy from swotup.model.notes import AnyNote, Cloze, Flashcard
lazy from swotup.services.editing.notes import add, deck_meant
lazy from swotup.tui.app import run
lazy from swotup.tui.screens.card_form.form import CardForm


# An answer may well start with a dash, as -1 does.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("deck", shell_complete=complete_decks)
@click.argument("question", required=False)
@click.argument("answer", required=False)
@click.option("--tag", "tags", multiple=True, help="Tag the card. May be repeated.")
@click.option("--reverse", is_flag=True, help="Also ask it the other way round.")
def command(
    deck: str, question: str | None, answer: str | None, tags: tuple[str, ...], reverse: bool
) -> None:
    """Add a card to DECK, which is made if there is none.

    A QUESTION with gaps, such as {{c1::this}}, needs no ANSWER. With neither, a form opens.
    """

    if question is None and not has_terminal():
        raise click.UsageError("Missing argument 'QUESTION'.")
    note = None if question is None else _note(question, answer, tags, reverse)
    with open_collection() as collection:
        name = deck_meant(collection, deck, may_be_new=True)
        if note is None:
            run(collection, lambda: CardForm(deck=name))
            return
        place = name if name in collection.library.decks else f"the new deck {name}"
        added = add(collection, name, note)
    tell(f"Added {plural(added.cards, 'card')} to {place}.")


def _note(question: str, answer: str | None, tags: tuple[str, ...], reverse: bool) -> AnyNote:

    tags = tuple(dict.fromkeys(filter(None, map(str.strip, tags))))
    if answer is None:
        if not cloze.numbers(question):
            raise click.UsageError("Missing argument 'ANSWER'.")
        return Cloze(text=question, tags=tags)
    if not (question.strip() and answer.strip()):
        raise UserError("A card needs both a question and an answer.")
    return Flashcard(question=question, answer=answer, tags=tags, reverse=reverse)
