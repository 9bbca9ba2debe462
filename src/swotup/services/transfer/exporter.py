"""Writes decks as an Anki package, a zip or CSV."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from swotup.deckfile.files import replacing
from swotup.errors import UserError
from swotup.exchange import media, zip_decks
from swotup.exchange.anki import database
from swotup.exchange.anki import write as anki
from swotup.exchange.anki.originals import original_key
from swotup.exchange.export_notes import ExportedNote, export_notes
from swotup.exchange.result import Report, excerpt
from swotup.exchange.tables.write import is_own_table, write_table
from swotup.model.card import Card, Deck
from swotup.model.clock import DayNumber
from swotup.model.events import Event, Reset, Undo
from swotup.model.formatting import plural
from swotup.model.progress import Progress, gc_paused
from swotup.model.state import CardState
from swotup.scheduling.replay import replay_reviews, without_undone
from swotup.scheduling.rules import Rules
from swotup.services.lessons import BookPage, book
from swotup.services.overwrite import exporting
from swotup.services.store import Store
from swotup.services.transfer.anki_originals import load_originals
from swotup.services.transfer.history import exported_ms
from swotup.storage import cards, events, meta

_LAST_EXPORT = "last export"
_WITH_PROGRESS = "Your reviews and due dates are in it. To share it, export with --no-progress."


@gc_paused()
def export_decks(
    store: Store,
    deck: str | Path,
    path: Path,
    progress: Progress | None = None,
    *,
    force: bool = False,
    with_progress: bool = True,
) -> Report:
    """Exports decks in the format that the file's suffix names. The write is atomic.

    Without `force`, it replaces no file but an earlier export.
    """
    with store.visiting(deck) as visitor:
        return _export(visitor, deck, path, progress, force=force, with_progress=with_progress)


def _export(
    store: Store,
    deck: str | Path,
    path: Path,
    progress: Progress | None,
    *,
    force: bool,
    with_progress: bool,
) -> Report:
    suffix = path.suffix.lower()
    if suffix not in (".apkg", ".csv", ".zip"):
        raise UserError(
            f"{path}: end the name in .zip for swotup, .apkg for Anki or .csv for a spreadsheet."
        )
    decks = store.library.select([deck])
    report = Report("Exported", left_out=[] if suffix == ".zip" else list(_problems(decks)))
    with store.database.read() as transaction:
        found = cards.in_decks(transaction, [deck.number for deck in decks])
        if not with_progress:
            found = [replace(card, state=CardState(), change=None) for card in found]
    if not found:
        raise UserError(f"{deck} has no cards to export.")
    pages = book(store, decks)
    if suffix == ".zip":
        with exporting(store, path, zip_decks.is_own_zip, force=force), replacing(path) as draft:
            zip_decks.write(draft, _packed_files(decks, found, pages, report))
        return report
    looks_exported = is_own_table if suffix == ".csv" else anki.is_own_package
    with exporting(store, path, looks_exported, force=force), replacing(path) as draft:
        if suffix == ".csv":
            items = _counted(export_notes(found, report.left_out), report, len(found), progress)
            write_table(draft, items, with_decks=len(decks) > 1)
            if any(media.note_paths(card.note) for card in found):
                report.left_out.append("Pictures and sounds: CSV holds only their names.")
            if pages:
                report.left_out.append("Lessons: CSV holds only cards, and a .zip has both.")
        else:
            _write_package(store, draft, decks, found, pages, report, progress)
    return report


def _packed_files(
    decks: Sequence[Deck], found: Sequence[Card], pages: Sequence[BookPage], report: Report
) -> dict[str, Path]:
    """Returns the decks' files and their media, by their names in a zip, and counts them."""
    top = posixpath.commonpath(posixpath.dirname(deck.name) for deck in decks)
    above = posixpath.dirname(top) if len(decks) > 1 else top
    names = {deck.name: deck.name.removeprefix(above).lstrip("/") for deck in decks}
    files = {f"{names[deck.name]}.yaml": Path(deck.path) for deck in decks}
    notes = {(card.deck, card.position): card.note for card in found}
    links = {
        (deck, link): None for (deck, _), note in notes.items() for link in media.note_paths(note)
    }
    links |= {(deck, link): None for deck, lesson in pages for link in media.paths(lesson.text)}
    for deck, link in links:
        if file := media.locate(files[f"{names[deck]}.yaml"].parent, link):
            files[posixpath.normpath(posixpath.join(posixpath.dirname(names[deck]), link))] = file
        else:
            report.left_out.append(f"{deck}: the file {excerpt(link, 80)} is not in its folder.")
    report.decks = {deck.name: deck.cards for deck in decks}
    report.notes, report.media = len(notes), len(files) - len(decks)
    report.notice = "Your progress is not in it."
    return files


def _problems(decks: Sequence[Deck]) -> Iterator[str]:
    for deck in decks:
        if errors := sum(not problem.warning for problem in deck.problems):
            counted = plural(errors, "error")
            yield f"{deck.name}: the cards of {counted}, which `swotup check` shows."


def _counted(
    items: Iterator[ExportedNote], report: Report, total: int, progress: Progress | None
) -> Iterator[ExportedNote]:
    """Yields the items, counting them in the report and in the progress."""
    for item in items:
        _count(item.cards, report, total, progress)
        yield item


def _count(written: Sequence[Card], report: Report, total: int, progress: Progress | None) -> None:
    """Counts one note's cards."""
    if progress and report.notes % 1000 == 0:
        progress(min(report.cards, total), total)
    report.notes += 1
    for card in written:
        report.decks[card.deck] = report.decks.get(card.deck, 0) + 1


def _next_export_time(store: Store) -> anki.ExportTime:
    """Returns the time of this export, and saves it so that the next one's is later."""
    now = store.clock.now()
    with store.database.write() as transaction:
        changed_s = max(int(now.timestamp()), int(meta.get(transaction, _LAST_EXPORT) or 0) + 1)
        meta.put(transaction, _LAST_EXPORT, str(changed_s))
    day_starts_at_hour = store.settings.day_starts_at_hour
    return anki.ExportTime(now, store.log.today(), day_starts_at_hour, changed_s)


def _write_package(
    store: Store,
    draft: Path,
    decks: Sequence[Deck],
    found: Sequence[Card],
    pages: Sequence[BookPage],
    report: Report,
    progress: Progress | None,
) -> None:
    with store.database.read() as transaction:
        studied = [card.id for card in found if card.state.due_day or card.state.reviews]
        log = events.for_subjects(transaction, studied)
        keys = [original_key(card.note) for card in found]
        originals, types = load_originals(transaction, set(keys) - {""})
    rules, today = store.log.rules, store.log.today()
    history = {id_: sorted(_log_rows(id_, its, rules, today)) for id_, its in log.items()}
    folders = {deck.name: Path(deck.path).parent for deck in decks}
    writer = anki.PackageWriter(_next_export_time(store), folders, report)
    returning: defaultdict[str, list[Card]] = defaultdict(list)
    own: list[Card] = []
    places: dict[str, tuple[str, int]] = {}
    for key, card in zip(keys, found, strict=True):
        place = (card.deck, card.position)
        # A copy of a note from Anki is a note of its own.
        is_original = key in originals and places.setdefault(card.note.id, place) == place
        (returning[key] if is_original else own).append(card)
    for key, family in returning.items():
        model = types[originals[key].type_digest]
        taken = writer.add_original(originals[key], model, family, history)
        _count(taken, report, len(found), progress)
    for item in _counted(
        export_notes(own, report.left_out, with_masks=True), report, len(found), progress
    ):
        writer.add(item, history)
    for name, lesson in pages:
        writer.add_lesson(name, lesson)
    writer.save(draft)
    report.notice = _WITH_PROGRESS if studied else "Your progress is not in it."
    if writer.edited:
        edited = plural(writer.edited, "note")
        report.remarks.append(f"Your edits will replace Anki's text or tags in {edited}.")
    if unknown := set(keys) - originals.keys() - {""}:
        report.remarks.append(
            f"{plural(len(unknown), 'note')} may have come from Anki, which would get them twice. "
            "If so, import an .apkg of them here once more, and export again."
        )
    if returning and studied:
        report.remarks.append(
            "Anki keeps its own schedule and reviews for cards that it has already. "
            "docs/import-export.md says how to give it yours."
        )


def _log_rows(
    card_id: str, log: Sequence[Event], rules: Rules, today: DayNumber
) -> Iterator[anki.ExportedReview]:
    """Yields a card's reviews and resets as Anki logs them. Practice is left out."""
    for event in without_undone([one for one in log if isinstance(one.body, (Reset, Undo))]):
        yield anki.ExportedReview(exported_ms(event), 0, 0, database.MANUAL, 0, 0, 0)
    for event, review, before, after in replay_reviews(card_id, log, rules, today):
        if before.due_day is None or before.first_day == event.day:
            review_type = database.LEARNED
        else:
            review_type = database.RELEARNED if before.relearning else database.REVIEWED
        yield anki.ExportedReview(
            at_ms=exported_ms(event),
            grade=int(review.grade),
            duration_ms=review.duration_ms,
            type=review_type,
            before_days=before.interval_days,
            after_days=after.interval_days,
            ease_thousandths=after.ease_thousandths,
        )
