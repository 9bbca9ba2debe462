"""`swotup cards`."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import click

from swotup.cli.arguments import json_option
from swotup.cli.opening import open_collection

if TYPE_CHECKING:
    from swotup.model.card import Card
    from swotup.study.collection import Collection

_BATCH_CARDS = 2000


class _QueryCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Reads -word as part of the query, where click would see the options -w -o -r -d."""
        end = args.index("--") if "--" in args else len(args)
        options = [word for word in args[:end] if word.startswith("--") or word == "-h"]
        words = [word for word in args[:end] if word not in options] + args[end + 1 :]
        return super().parse_args(ctx, [*options, "--", *words] if words else options)


@click.command(cls=_QueryCommand)
@click.argument("query", nargs=-1)
@json_option
def command(query: tuple[str, ...], as_json: bool) -> None:
    """List the cards that QUERY finds, or all of them.

    \b
    entropy gain       both words, or parts of words, in any case
    '"base rate"'      this phrase
    -ridge             without this word
    (l1 or l2) penalty
    deck:ml tag:metrics kind:cloze
    is:due is:new is:suspended is:leech
    """
    with open_collection() as collection:
        found = collection.find(_joined(query))
        if as_json:
            from swotup.cli.output import print_json

            print_json([_record(card) for batch in _batches(collection, found) for card in batch])
        elif found:
            _print_table(collection, found)
        else:
            click.echo("No card matches." if query else "There are no cards yet.", err=True)


def _joined(words: Sequence[str]) -> str:
    """One argument is a whole query. Among several, the shell took the quotes off a phrase."""
    if len(words) == 1:
        return words[0]
    phrase = re.compile(r'(-?)((?:\w+:)?[^":()]*\s[^":()]*)')
    is_query = re.compile(r"\s(or\s|and\s|-)", re.IGNORECASE).search
    return " ".join(
        f'{match[1]}"{match[2]}"' if (match := phrase.fullmatch(w)) and not is_query(w) else w
        for w in words
    )


def _batches(collection: Collection, ids: Sequence[str]) -> Iterator[list[Card]]:
    for start in range(0, len(ids), _BATCH_CARDS):
        yield collection.get_cards(ids[start : start + _BATCH_CARDS])


def _record(card: Card) -> dict[str, object]:
    state = card.state
    return {
        "id": card.id,
        "deck": card.deck,
        "kind": card.kind,
        "question": card.question,
        "answer": card.answer,
        "tags": card.note.tags,
        "due": card.due,
        "interval_days": state.interval_days,
        "ease": state.ease_thousandths / 1000,
        "reviews": state.reviews,
        "lapses": state.lapses,
        "suspended": state.suspended,
        "line": card.line,
    }


def _print_table(collection: Collection, ids: Sequence[str]) -> None:
    """A line a card: cut to the width of a terminal, and whole in a pipe."""
    from rich.cells import cell_len, set_cell_size

    from swotup.display.console import stdout
    from swotup.display.safe import clean

    console = stdout()

    def lines(cards: Iterable[Card]) -> Iterator[str]:
        for card in cards:
            due = "suspended" if card.state.suspended else str(card.due or "new")
            text = " ".join(clean(f"{card.question} → {card.answer}").split())
            line = f"{due:10}  {card.state.lapses:6}  {clean(card.deck)}: {text}"
            if sys.stdout.isatty() and cell_len(line) > console.width:
                line = f"{set_cell_size(line, console.width - 1)}…"
            yield f"{line}\n"

    console.print("Due         Lapses  Deck: question → answer", style="bold")
    for batch in _batches(collection, ids):
        console.file.write("".join(lines(batch)))
