"""`swotup new`, `swotup add` and `swotup edit`."""

from pathlib import Path
from shlex import quote

import click

from swotup.cli.arguments import complete_decks
from swotup.cli.opening import has_terminal, open_collection
from swotup.cli.output import result, tell
from swotup.errors import UserError
from swotup.model.formatting import plural
lazy from swotup.cardtext import cloze
lazy from swotup.cardtext.markdown import media_link
lazy from swotup.display.views.deck_check import check_file
lazy from swotup.model.notes import AnyNote, Cloze, Flashcard
lazy from swotup.services.editing.deck_writer import media_copier
lazy from swotup.services.editing.external_editor import open_in_editor
lazy from swotup.services.editing.notes import add, new_deck, resolve_deck
lazy from swotup.services.library.deck_media import discard_unused
lazy from swotup.tui.app import run
lazy from swotup.tui.screens.card_form.form import CardForm


@click.command()
@click.argument("name")
def new_command(name: str) -> None:
    """Make a deck with commented examples, and print its path.

    NAME may have folders, as in stats/week1.
    """
    with open_collection() as collection:
        result(str(new_deck(collection, name)))
    deck = quote(name)
    tell(f"Add cards with `swotup add {deck}` or `swotup edit {deck}`.")


# An answer may well start with a dash, as -1 does.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("deck", shell_complete=complete_decks)
@click.argument("question", required=False)
@click.argument("answer", required=False)
@click.option("--tag", "tags", multiple=True, help="Tag the card. May be repeated.")
@click.option("--reverse", is_flag=True, help="Also ask it the other way round.")
@click.option(
    "--picture",
    "pictures",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Copy a picture or a sound beside the deck, and show it under the question.",
)
def add_command(
    deck: str,
    question: str | None,
    answer: str | None,
    tags: tuple[str, ...],
    reverse: bool,
    pictures: tuple[Path, ...],
) -> None:
    """Add a card to DECK, which is made if none has exactly that name.

    A QUESTION with gaps, such as {{c1::this}}, needs no ANSWER. With neither, a form opens,
    in which a --picture is ready for masks.
    """
    if question is None and not has_terminal():
        raise click.UsageError("Missing argument 'QUESTION'.")
    with open_collection() as opened, opened.visiting(deck) as collection:
        name = resolve_deck(collection, deck, may_be_new=True)
        place = name if name in collection.library.decks else f"the new deck {name}"
        copier = media_copier(collection, name)
        try:
            paths = list(map(copier.attach, pictures))
            if question is None:
                run(collection, lambda: CardForm(deck=name, picture=paths[0] if paths else ""))
                return
            front = "\n\n".join(filter(None, [question, *map(media_link, paths)]))
            added = add(collection, name, _make_note(front, answer, tags, reverse))
        finally:
            discard_unused(copier.made, collection.library.decks.values())
    tell(f"Added {plural(added.cards, 'card')} to {place}.")


def _make_note(question: str, answer: str | None, tags: tuple[str, ...], reverse: bool) -> AnyNote:
    tags = tuple(dict.fromkeys(filter(None, map(str.strip, tags))))
    if answer is None:
        if not cloze.numbers(question):
            raise click.UsageError("Missing argument 'ANSWER'.")
        return Cloze(text=question, tags=tags)
    if not (question.strip() and answer.strip()):
        raise UserError("A card needs both a question and an answer.")
    return Flashcard(question=question, answer=answer, tags=tags, reverse=reverse)


@click.command()
@click.argument("deck", shell_complete=complete_decks)
def edit_command(deck: str) -> None:
    """Open DECK in $VISUAL or $EDITOR, and check it afterwards.

    A bundled deck is copied to your own folder if you change it; your progress stays.
    """
    with open_collection() as opened, opened.visiting(deck) as collection:
        name = resolve_deck(collection, deck)
        line = None
        while True:
            path = open_in_editor(collection, name, line)
            problems, usable = check_file(path)
            for problem in problems:
                result(problem.describe(path))
            line = next((problem.line for problem in problems if not problem.warning), None)
            if line is None:
                break
            if name not in collection.library.decks or not _confirm(f"Reopen at line {line}?"):
                raise click.exceptions.Exit(1)
    tell(f"{name}: {plural(usable, 'card')}, no errors.")


def _confirm(question: str) -> bool:
    try:
        return click.confirm(question, default=True, err=True)
    except click.Abort:
        click.echo(err=True)
        return False
