"""The real Anki: it builds packages for us to import, and opens ours."""

import re
from datetime import date, timedelta

from anki.collection import (
    Collection,
    ExportAnkiPackageOptions,
    ImportAnkiPackageOptions,
    ImportAnkiPackageRequest,
)
from bs4 import BeautifulSoup

from swotup.cardtext.markdown import parser

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(40))


class Anki:
    def __init__(self, folder):
        folder.mkdir()
        self.folder = folder
        self.col = Collection(str(folder / "collection.anki2"))

    def add(self, note_type, *fields, deck="Stats", tags=()):
        note = self.col.new_note(self.col.models.by_name(note_type))
        note.fields[: len(fields)] = fields
        note.tags = list(tags)
        self.col.add_note(note, self.col.decks.id(deck))
        return note

    def note_type(self, name, fields, *templates, cloze=False):
        models = self.col.models
        model = models.new(name)
        model["type"] = int(cloze)
        for field in fields:
            models.add_field(model, models.new_field(field))
        for number, (front, back) in enumerate(templates, 1):
            template = models.new_template(f"Card {number}") | {"qfmt": front, "afmt": back}
            models.add_template(model, template)
        models.add(model)

    def answer(self, card, *buttons):
        for button in buttons:
            card = self.col.get_card(card.id)
            card.start_timer()
            self.col.sched.answerCard(card, button)

    def export(self, name="deck.apkg", legacy=False):
        path = self.folder / name
        if name.endswith(".colpkg"):
            self.col.export_collection_package(str(path), include_media=True, legacy=legacy)
            self.col.reopen()
        else:
            options = ExportAnkiPackageOptions(with_scheduling=True, with_media=True, legacy=legacy)
            self.col.export_anki_package(out_path=str(path), options=options, limit=None)
        return path

    def take(self, path, **options):
        options = ImportAnkiPackageOptions(**{"with_scheduling": True} | options)
        request = ImportAnkiPackageRequest(package_path=str(path), options=options)
        return self.col.import_anki_package(request)

    def cards(self):
        ids = self.col.db.list("SELECT id FROM cards ORDER BY nid, ord")
        return [self.col.get_card(card_id) for card_id in ids]

    def reviews(self, card):
        return self.col.db.list("SELECT ease FROM revlog WHERE cid = ? AND ease", card.id)

    def due(self, card):
        if card.type == 0:
            return None
        # Anki's day ends at its next cutoff.
        today = date.fromtimestamp(self.col.sched.day_cutoff) - timedelta(days=1)
        return today + timedelta(days=card.due - self.col.sched.today if card.due < 10**9 else 0)


def seen_in_anki(html):
    """The characters that a side shows, without spaces or the delimiters of math."""
    soup = BeautifulSoup(re.sub(r"\[\[type:.*?\]\]|\[anki:play.*?\]", "", html), "html.parser")
    return re.sub(r"\s|\\[()\[\]]", "", soup.get_text())


def seen_here(*texts):
    tokens = [leaf for text in texts for t in parser().parse(text) for leaf in t.children or [t]]
    shown = (t.content for t in tokens if t.type not in ("image", "inline"))
    return re.sub(r"\s|\u2060", "", "".join(shown))
