"""Writes decks as an Anki package, a zip or CSV."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from msgspec.structs import replace

from swotup.deckfile.files import replacing
from swotup.errors import UserError
from swotup.exchange import media, zip_decks
from swotup.exchange.anki import write as anki
from swotup.exchange.export_notes import ExportedNote, export_notes
from swotup.exchange.result import Report, excerpt
from swotup.exchange.tables.write import is_own_table, write_table
from swotup.model.card import Card, Deck
from swotup.model.clock import ZONE_DAYS, DayNumber
from swotup.model.events import Event
from swotup.model.formatting import plural
from swotup.model.progress import Progress
from swotup.model.state import CardState
from swotup.scheduling.replay import replay_reviews
from swotup.scheduling.rules import Rules
from swotup.services.lessons import BookPage, book
from swotup.services.overwrite import exporting
from swotup.services.store import Store
from swotup.storage import cards, events, meta

_LAST_EXPORT = "last export"
_WITH_PROGRESS = "Your reviews and due dates are in it. To share it, export with --no-progress."
_EPOCH_DAY = date(1970, 1, 1).toordinal()
_DAY_MS = 86_400_000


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
        studied = [card.id for card in found if card.state.due_day or card.state.reviews]
        log = events.for_subjects(transaction, studied) if suffix == ".apkg" else {}
    if not found:
        raise UserError(f"{deck} has no cards to export.")
    pages = book(store, decks)
    if suffix == ".zip":
        with exporting(store, path, zip_decks.is_own_zip, force=force), replacing(path) as draft:
            zip_decks.write(draft, _packed_files(decks, found, pages, report))
        return report
    items = _counted(
        export_notes(found, report.left_out, with_masks=suffix == ".apkg"),
        report,
        len(found),
        progress,
    )
    looks_exported = is_own_table if suffix == ".csv" else anki.is_own_package
    with exporting(store, path, looks_exported, force=force), replacing(path) as draft:
        if suffix == ".csv":
            write_table(draft, items, with_decks=len(decks) > 1)
            if any(media.note_paths(card.note) for card in found):
                report.left_out.append("Pictures and sounds: CSV holds only their names.")
            if pages:
                report.left_out.append("Lessons: CSV holds only cards, and a .zip has both.")
        else:
            folders = {deck.name: Path(deck.path).parent for deck in decks}
            writer = anki.PackageWriter(_next_export_time(store), folders, report)
            rules, today = store.log.rules, store.log.today()
            history = {id_: list(_reviews(id_, its, rules, today)) for id_, its in log.items()}
            for item in items:
                writer.add(item, history)
            for name, lesson in pages:
                writer.add_lesson(name, lesson)
            writer.save(draft)
            report.notice = _WITH_PROGRESS if studied else "Your progress is not in it."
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
    written: Counter[str] = Counter()
    for item in items:
        if progress and report.notes % 1000 == 0:
            progress(min(written.total(), total), total)
        written[item.cards[0].deck] += len(item.cards)
        report.notes += 1
        yield item
    report.decks = dict(written)


def _next_export_time(store: Store) -> anki.ExportTime:
    """Returns the time of this export, and saves it so that the next one's is later."""
    now = store.clock.now()
    with store.database.write() as transaction:
        changed_s = max(int(now.timestamp()), int(meta.get(transaction, _LAST_EXPORT) or 0) + 1)
        meta.put(transaction, _LAST_EXPORT, str(changed_s))
    day_starts_at_hour = store.settings.day_starts_at_hour
    return anki.ExportTime(now, store.log.today(), day_starts_at_hour, changed_s)


def _reviews(
    card_id: str, log: Sequence[Event], rules: Rules, today: DayNumber
) -> Iterator[anki.ExportedReview]:
    """Yields a card's reviews as Anki logs them. Practice is left out."""
    for event, review, before, after in replay_reviews(card_id, log, rules, today):
        at_ms = review.clock_ms or event.at_ms
        if (days_ahead := _EPOCH_DAY + at_ms // _DAY_MS - event.day) > ZONE_DAYS:
            at_ms -= days_ahead * _DAY_MS
        if before.first_day in (None, event.day):
            review_type = anki.LEARNED
        else:
            review_type = anki.RELEARNED if before.relearning else anki.REVIEWED
        yield anki.ExportedReview(
            at_ms=at_ms,
            grade=review.grade,
            duration_ms=review.duration_ms,
            type=review_type,
            before_days=before.interval_days,
            after_days=after.interval_days,
            ease_thousandths=after.ease_thousandths,
        )
