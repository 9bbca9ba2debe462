"""Reads YAML or JSON: as a deck of ours if it is one, or else as another program's records."""

import json
import re
from collections.abc import Callable

from swotup.cardtext.encoding import storable
from swotup.deckfile.edit import Document
from swotup.deckfile.read import read_text
from swotup.errors import UserError
from swotup.exchange import media
from swotup.exchange.media_collector import MediaCollector, folder_finder
from swotup.exchange.records import is_for_anki, read_records
from swotup.exchange.result import ImportData, ImportedNote, TableOptions, check_count, excerpt
from swotup.exchange.source import ImportSource
from swotup.model.notes import Choice, Flashcard

SUFFIXES = (".yaml", ".yml")
JSON_SUFFIXES = (".json", ".jsonl")

_JSON_START = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"(?:[^"\\]|\\.)*+"\s*+:|\s*+\[\s*+\[\s*+"')
_JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|null|:|\t')
_UNPRINTABLE = re.compile(r'[\\"\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]')
_BARE_NUMBER = re.compile(r'\"\s*+\]\s*+,\s*+"answer"\s*+:\s*+[0-9]')
_NAME_THE_KEYS = "--columns Q,A names the keys that hold the question and the answer."
_BLANK = re.compile(r"\s*")


def recognises(source: ImportSource) -> bool:
    """Returns whether the file is named as YAML. A separator alone makes it a table instead."""
    options = source.options
    return source.suffix in SUFFIXES and (options == TableOptions() or bool(options.columns))


def recognises_json(source: ImportSource) -> bool:
    """Returns whether the file is named as JSON, or starts as JSON does."""
    return source.suffix in JSON_SUFFIXES or bool(_JSON_START.match(source.text))


def read(source: ImportSource) -> ImportData:
    """Reads the file as a deck, unless it makes more sense as records or columns are named."""
    return _read(source, source.text, is_json=False)


def read_json(source: ImportSource) -> ImportData:
    """Reads one JSON value, or one a line, as the same data in YAML would be read."""
    text, decoder = source.text, json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
    check_count(text.count(",") // 10, "cards")
    values, end = [], 0
    while (blank := _BLANK.match(text, end)) and blank.end() < len(text):
        try:
            start, end = end, decoder.raw_decode(text, blank.end())[1]
        except json.JSONDecodeError as error:
            raise UserError(f"line {error.lineno} is not valid JSON: {error.msg}.") from None
        except RecursionError:
            raise UserError("its JSON nests too deeply.") from None
        values.append(_JSON_TOKEN.sub(_as_yaml, text[start:end]))
    imported = _read(
        source, values[0] if len(values) == 1 else f"[{','.join(values)}]", is_json=True
    )
    notes = [entry.note for entry in imported.entries]
    is_digits = all(isinstance(one, Choice) and one.answers[0].isdecimal() for one in notes)
    if notes and is_digits and imported.documents and _BARE_NUMBER.search(text):
        raise UserError(
            'each "answer" could be an option or the number of one. Put it in quotes if it is '
            'the option, or call it "answerIndex" if it counts from 0.'
        )
    # The deck is written afresh, in YAML that is pleasant to edit.
    imported.documents = {}
    return imported


def _as_yaml(token: re.Match[str]) -> str:
    """Respells a JSON token on the same line, so that a deck's reader takes nothing for a slip."""
    if not token[0].startswith('"'):
        return {"null": "''", ":": ": "}.get(token[0], " ")
    text = storable(json.loads(token[0], strict=False))
    return '"' + _UNPRINTABLE.sub(lambda sign: f"\\u{ord(sign[0]):04x}", text) + '"'


def _read(source: ImportSource, text: str, *, is_json: bool) -> ImportData:
    if source.options.columns:
        return read_records(source, text, from_zero=is_json) or ImportData()
    deck = ImportData()
    add_deck(deck, text, MediaCollector(deck, folder_finder(source.path.parent)).fetch)
    notes = [entry.note for entry in deck.entries]
    is_foreign = not notes or (is_for_anki(notes) and not text.startswith("#html:false"))
    if not (is_foreign or deck.left_out or deck.remarks):
        return deck
    records = read_records(source, text, from_zero=is_json)
    parsed = deck.documents[()].deck.entries
    # Beside nested cards, `author: A. Host` would pass for a card of a plain map.
    pairs = [one.node.key for one in parsed if one.node.key and not one.node.children]
    if is_foreign or (deck.left_out and len(pairs) == len(notes)):
        if records and pairs and not is_foreign:
            listed = ", ".join(map(excerpt, pairs[:10])) + (", …" if pairs[10:] else "")
            records.remarks.append(f"These stand outside the cards, and were not read: {listed}.")
        is_other_data = is_json and (pairs or not notes) and deck.left_out
        return records or (ImportData(left_out=[_NAME_THE_KEYS]) if is_other_data else deck)
    return records if records and _reads_better(records, deck) else deck


def _reads_better(records: ImportData, deck: ImportData) -> bool:
    """Returns whether the records hold all that the deck does, and more cards or fewer faults."""
    ours, theirs = ([entry.note for entry in one.entries] for one in (deck, records))
    plain = all(
        isinstance(note, Choice)
        or (isinstance(note, Flashcard) and not (note.reverse or note.type_in))
        for note in ours
    )
    if not plain or {note.question for note in ours} - {note.question for note in theirs}:
        return False
    # In a deck, the option `a` would pass for the answer.
    before, after = (sum(isinstance(note, Choice) for note in one) for one in (ours, theirs))
    return len(theirs) > len(ours) or after > before or bool(deck.left_out and not records.left_out)


def add_deck(
    imported: ImportData, text: str, fetch: Callable[[str], str | None], name: tuple[str, ...] = ()
) -> None:
    """Adds a deck's notes and its text to `imported`. `fetch` collects a media file."""
    deck = read_text(text)
    for problem in deck.problems:
        if deck.broken and not problem.warning:
            raise UserError(f"line {problem.line}: {problem.message}")
        messages = imported.remarks if problem.warning else imported.left_out
        place = f"{'/'.join(name)}, line" if name else "Line"
        messages.append(f"{place} {problem.line}: {problem.message}")
    entries = [ImportedNote(media.relink_note(e.note, fetch), name) for e in deck.entries]
    for lesson, position, _ in deck.lessons if entries else ():
        if position < len(entries):
            entries[position].lessons += (media.relink_lesson(lesson, fetch),)
        else:
            entries[-1].lessons_below += (media.relink_lesson(lesson, fetch),)
    imported.entries += entries
    imported.documents[name] = Document(text, deck)
