"""`swotup cards`."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched

import click
lazy import msgspec
lazy from rich.cells import cell_len, set_cell_size

from swotup.cli.arguments import json_option
from swotup.cli.opening import open_collection
from swotup.cli.output import print_json, tell
lazy from swotup.display.console import stdout
lazy from swotup.display.safe import clean
lazy from swotup.model.card import Card
lazy from swotup.model.formatting import plural
lazy from swotup.model.sides import card_sides
lazy from swotup.services.collection import Collection
lazy from swotup.services.lessons import lessons_with

_BATCH_CARDS = 250
_LISTED_LESSONS = 5


class QueryCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Reads -word as part of the query, where click would see the options -w -o -r -d."""
        end = args.index("--") if "--" in args else len(args)
        options = [word for word in args[:end] if word.startswith("--") or word == "-h"]
        words = [word for word in args[:end] if word not in options] + args[end + 1 :]
        return super().parse_args(ctx, [*options, "--", *words] if words else options)


@click.command(cls=QueryCommand)
@click.argument("query", nargs=-1)
@json_option
def cards_command(query: tuple[str, ...], as_json: bool) -> None:
    """List the cards that QUERY finds, or all of them.

    \b
    entropy gain       both words, or parts of words, in any case
    '"base rate"'      this phrase
    -ridge             without this word
    (l1 or l2) penalty
    deck:ml tag:metrics kind:cloze
    is:due is:new is:suspended is:buried is:leech
    """
    with open_collection() as collection:
        found = collection.find(join_query(query))
        if as_json:
            _print_json(_load_cards(collection, found))
        elif found:
            _print_table(_load_cards(collection, found))
        else:
            click.echo("No card matches." if query else "There are no cards yet.", err=True)
        if query and (pages := lessons_with(collection, join_query(query))):
            titles = "; ".join(
                f"{deck}: {lesson.title}" for deck, lesson in pages[:_LISTED_LESSONS]
            )
            tell(f"`swotup read --search` finds {plural(len(pages), 'lesson')} too. {titles}")


def join_query(words: Sequence[str]) -> str:
    """Joins the arguments into a query, putting back the quotes that the shell took off phrases."""
    if len(words) == 1:
        return words[0]
    phrase = re.compile(r'(-?)((?:\w+:)?[^":()]*\s[^":()]*)')
    is_query = re.compile(r"\s(or\s|and\s|-)", re.IGNORECASE).search
    parts = []
    for word in words:
        match = phrase.fullmatch(word)
        parts.append(f'{match[1]}"{match[2]}"' if match and not is_query(word) else word)
    return " ".join(parts)


def _load_cards(collection: Collection, ids: Sequence[str]) -> Iterator[Card]:
    for batch in batched(ids, _BATCH_CARDS, strict=False):
        yield from collection.get_cards(batch)


def _json_records(cards: Iterable[Card]) -> Iterator[dict[str, object]]:
    for card in cards:
        state, sides = card.state, card_sides(card.note, card.ordinal)
        yield {
            "id": card.id,
            "deck": card.deck,
            "kind": card.kind,
            "question": sides.front,
            "answer": sides.back,
            "tags": card.note.tags,
            "lesson": card.lesson.title if card.lesson else None,
            "due": card.due,
            "changed_from": card.changed_from._asdict() if card.changed_from else None,
            "interval_days": state.interval_days,
            "ease": state.ease_thousandths / 1000,
            "reviews": state.reviews,
            "lapses": state.lapses,
            "suspended": state.suspended,
            "line": card.line,
        }


def _print_json(cards: Iterable[Card]) -> None:
    # Encoded as they come, which takes a fraction of the memory.
    print_json([msgspec.Raw(msgspec.json.encode(record)) for record in _json_records(cards)])


def _print_table(cards: Iterable[Card]) -> None:
    """Prints a line for each card: cut to the width of a terminal, and whole in a pipe."""
    console = stdout()
    width = console.width if sys.stdout.isatty() else None

    def line(card: Card) -> str:
        due = "suspended" if card.state.suspended else str(card.due or "new")
        back = "" if card.kind == "solver" else f" → {card.answer}"
        text = " ".join(clean(f"{card.deck}: {card.title}{back}").split())
        row = f"{due:10}  {card.state.lapses:6}  {text}"
        return f"{set_cell_size(row, width - 1)}…" if width and cell_len(row) > width else row

    console.print("Due         Lapses  Deck: question → answer", style="bold")
    for batch in batched(map(line, cards), _BATCH_CARDS, strict=False):
        console.file.write("\n".join(batch) + "\n")
