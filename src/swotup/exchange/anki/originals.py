"""Notes as Anki had them, so that an export gives Anki its own notes back."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePath
from typing import Any, NamedTuple
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import asdict, replace

from swotup.errors import UserError
from swotup.exchange import media
from swotup.exchange.anki import template
from swotup.exchange.anki.database import FIELD_SEPARATOR, NoteType
from swotup.exchange.anki.notes import NoteRenderer, RenderedNote
from swotup.exchange.html.from_html import card_text
from swotup.exchange.html.to_html import Attach, cloze_field, field, plain_field
from swotup.exchange.media_collector import MediaCollector
from swotup.exchange.names import short_hash
from swotup.exchange.result import ImportData, MediaSource, file_source
from swotup.model.notes import AnyNote, encode_note

_NOT_CONTENT = ("id", "tags", "lenient", "case", "accents", "type_in")
_FROM_GUID = re.compile(r"([0-9a-f]{12})(?:#[0-9]+)?")


class OriginalCard(Struct, array_like=True, gc=False):
    id: int
    anki_ordinal: int
    deck: tuple[str, ...]


class Original(Struct, array_like=True, gc=False):
    """An Anki note as it was last imported. It is stored."""

    id: int
    guid: str
    type_digest: str
    """Names this version of its note type."""
    modified_s: int
    tags: str
    fields: str
    cards: list[OriginalCard]
    digests: list[str] = []
    """Of the notes that it became. While they hold, an export need not render it again."""
    sources: list[str] = []
    """Of its pictures and sounds."""


class Restored(NamedTuple):
    original: Original
    """With the student's edits."""
    files: dict[str, Path]
    """The media files, each by its name in Anki."""
    is_complete: bool
    """Whether every edit has found a field."""


def original_key(note: AnyNote) -> str:
    """Returns the part of a note's id that stands for an Anki note, or else an empty string."""
    match = _FROM_GUID.fullmatch(note.id)
    return match[1] if match else ""


def content_digest(note: AnyNote) -> str:
    """Returns a hash of all of a note but its tags."""
    return short_hash(encode_note(replace(note, tags=())))


def render(
    renderer: NoteRenderer, original: Original, guid: str
) -> Iterator[tuple[tuple[str, ...], RenderedNote]]:
    """Yields our notes for an Anki note, each after its deck's name. Their ids come from `guid`."""
    by_deck = defaultdict(list)
    for card in original.cards:
        # The gaps of a cloze stay together.
        by_deck[(original.cards[0] if renderer.type.cloze else card).deck].append(card.anki_ordinal)
    own = dict(zip(renderer.type.fields, original.fields.split(FIELD_SEPARATOR), strict=False))
    for deck, anki_ordinals in by_deck.items():
        special = {"Tags": original.tags.strip(), "Deck": "::".join(deck), "Subdeck": deck[-1]}
        fields = special | {"Type": renderer.type.name} | own
        for rendered in renderer.render(guid, fields, list(dict.fromkeys(anki_ordinals))):
            yield deck, rendered


class Restorer:
    """Puts the student's edits into the original notes of one note type."""

    def __init__(self, note_type: NoteType) -> None:
        self.type = note_type
        self._renderer = NoteRenderer(note_type, self._link, self._find)
        self._folder = Path()
        self._collector = MediaCollector(ImportData(), lambda _: None)
        self._paths: list[str] = []
        self._files: dict[str, Path] = {}

    def restore(
        self, original: Original, notes: Sequence[AnyNote], folder: Path, attach: Attach
    ) -> Restored:
        """Returns the Anki note for the notes here that came from it. Their deck is in `folder`."""
        rewritten = [note for note in notes if content_digest(note) not in original.digests]
        self._folder, self._files = folder, {}
        if rewritten or original.sources:
            self._paths = [path for note in notes for path in media.note_paths(note)]
        for source in original.sources:
            self._link(source, "")
        edited, is_complete = original, True
        for note in notes:
            if set(note.tags) != set(original.tags.split()):
                edited = replace(edited, tags=tags_field(note.tags))
        imported = self._contents(original) if rewritten else {}
        for note in rewritten:
            number, present = note.id.partition("#")[2], _content(note)
            before = imported.get(number, {})
            for name in (name for name in present if present[name] != before.get(name)):
                found = self._with_edit(edited, number, name, present[name], attach)
                edited, is_complete = found or edited, is_complete and found is not None
        return Restored(edited, self._files, is_complete)

    def _with_edit(
        self, original: Original, number: str, name: str, new: object, attach: Attach
    ) -> Original | None:
        """Returns the note with the one field changed that makes a card's `name` read `new`."""
        old = self._contents(original).get(number, {}).get(name)
        if old == new:
            return original
        if not (isinstance(old, str) and isinstance(new, str)):
            return None
        read: Callable[[str], str] = template.plain if name == "accepted" else self._text
        fields = original.fields.split(FIELD_SEPARATOR)
        for at, source in enumerate(fields):
            text = read(source)
            before, found, after = old.partition(text) if text else ("", "", old)
            if (text and not found) or not new.startswith(before):
                continue
            if not new.removeprefix(before).endswith(after):
                continue
            html = _html(name, new.removeprefix(before).removesuffix(after), attach)
            changed = FIELD_SEPARATOR.join([*fields[:at], html, *fields[at + 1 :]])
            trial = replace(original, fields=changed)
            if self._contents(trial).get(number, {}).get(name) == before + read(html) + after:
                return trial
        return None

    def _contents(self, original: Original) -> dict[str, dict[str, Any]]:
        """Returns what each of our notes would hold, by the number after the # in its id."""
        notes = (rendered.note for _, rendered in render(self._renderer, original, ""))
        return {n.id.partition("#")[2]: _content(n) for n in notes if not isinstance(n, UserError)}

    def _text(self, source: str) -> str:
        try:
            return card_text(source, self._link)
        except UserError:
            return source

    def _find(self, source: str) -> MediaSource | None:
        file = self._files.get(unquote(source))
        return file_source(file) if file else None

    def _link(self, source: str, label: str) -> str:
        """Returns the card text for a file, under the name that the import gave it."""
        link = self._collector.link(source, label)
        for usual in map(PurePath, media.paths(link)):
            renamed = rf"{re.escape(usual.stem)}(?:-[0-9a-f]{{12}})*{re.escape(usual.suffix)}"
            for path in self._paths:
                if re.fullmatch(renamed, PurePath(path).name):
                    if file := media.locate(self._folder, path):
                        self._files[unquote(source)] = file
                    return media.link(PurePath(path).name, label)
        return link


def tags_field(tags: Sequence[str]) -> str:
    """Returns tags as Anki stores them."""
    return "".join(f" {'_'.join(tag.split())} " for tag in tags)


def _content(note: AnyNote) -> dict[str, Any]:
    """Returns the parts of a note that Anki's fields could hold, by name."""
    content = {name: value for name, value in asdict(note).items() if name not in _NOT_CONTENT}
    if len(content.get("accepted", ())) == 1:
        [content["accepted"]] = content["accepted"]
    return content


def _html(name: str, text: str, attach: Attach) -> str:
    if name == "accepted":
        return plain_field(text)
    return cloze_field(text, attach) if name == "text" else field(text, attach)
