import json
import re
from pathlib import Path
from typing import get_args

import pytest
import yaml
from jsonschema import Draft202012Validator

from swotup.deckfile import keys
from swotup.deckfile.kinds import CARD_KEYS, GIVEN_KEYS, KINDS, MISTAKE_KEYS, PART_KEYS
from swotup.deckfile.plots import PLOT_KEYS
from swotup.deckfile.read import read_text
from swotup.deckfile.template import SCHEMA, new_deck_text
from swotup.deckfile.write import deck_text
from swotup.model.notes import AnyNote

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "decks.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
UNCOMMENTED = new_deck_text("T", "s.json").replace("\n  # ", "\n  ")
schema = json.loads(SCHEMA.read_text(encoding="utf-8"))


def fits(text):
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return Draft202012Validator(schema).is_valid(yaml.load(text, loader))


def test_the_schema_has_the_keys_that_the_reader_knows():
    Draft202012Validator.check_schema(schema)
    parts = schema["$defs"]
    for part, known in [
        (schema["anyOf"][0], keys.DECK),
        (parts["question"], CARD_KEYS),
        (parts["part"], PART_KEYS),
        (parts["plot"], PLOT_KEYS),
        (parts["given"], GIVEN_KEYS),
        (parts["mistake"], MISTAKE_KEYS),
    ]:
        aliases = {alias for alias, meant in keys.ALIASES.items() if meant in known}
        assert set(part["properties"]) == {*known, *aliases}


@pytest.mark.parametrize("text", [*EXAMPLES, UNCOMMENTED], ids=range(len(EXAMPLES) + 1))
def test_each_example_loads_and_fits_the_schema(text):
    deck = read_text(text)
    assert deck.entries
    assert deck.problems == []
    assert fits(text)


def test_the_format_page_shows_every_kind_and_names_every_key():
    kinds = {entry.note.kind for text in EXAMPLES for entry in read_text(text).entries}
    assert len(kinds) == len(KINDS)
    for key in (*keys.DECK, *CARD_KEYS, *PLOT_KEYS, *GIVEN_KEYS, *keys.ALIASES):
        assert f"`{key}`" in PAGE or f"{key}:" in PAGE


def test_a_bundled_deck_fits_the_schema():
    assert fits((ROOT / "decks/ml/07-evaluation-metrics.yaml").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "card", ["{question: q}", "{question: q, anwser: a}", "{q: q, a: a, reverse: 7}"]
)
def test_the_schema_refuses_what_the_reader_refuses(card):
    assert read_text(f"cards: [{card}]").problems
    assert not fits(f"cards: [{card}]")


def test_every_type_of_note_has_a_deck_format():
    assert set(KINDS) == set(get_args(AnyNote.__value__))


@pytest.mark.parametrize("note_type", KINDS)
def test_each_kind_writes_its_own_keys_and_reads_them_back(note_type):
    kind = KINDS[note_type]
    examples = [entry.note for text in EXAMPLES for entry in read_text(text).entries]
    notes = [note for note in examples if type(note) is note_type]
    assert notes
    for note in notes:
        assert kind.key in kind.write(note)
        assert set(kind.write(note)) <= {kind.key, *kind.other_keys}
        assert read_text(deck_text([note])).entries[0].note == note
