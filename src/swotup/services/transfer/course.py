"""Brings a release's changes to the course into the student's copies of its decks."""

from collections import Counter
from pathlib import Path
lazy from zipfile import ZipFile

import msgspec

from swotup.cardtext.encoding import digest
from swotup.deckfile import files
from swotup.errors import UserError
from swotup.model.events import Renamed
from swotup.model.formatting import plural
from swotup.services.library import discovery
from swotup.services.library.watch import stamp
from swotup.services.store import Store
from swotup.services.transfer.staging import Staging, finish_import
from swotup.storage import events, index, meta
from swotup.storage.database import Transaction
lazy from swotup.deckfile.identity.keys import keys_elsewhere
lazy from swotup.deckfile.rebase import check_layout, rebase
lazy from swotup.services.backup.create import Reason, back_up

FIRST_COURSE = Path(__file__).with_name("course-0.1.0.zip")
"""What the copies of release 0.1.0 were made from. Later ones keep that in the database."""

_TEXTS = "course"
_STAMPS = "course stamps"


def update_course_copies(store: Store) -> list[str]:
    """Merges the course into its copies if it has changed, and returns what to tell the student.

    Call it before the decks are indexed, so that a card that moves is never in two or in none.
    """
    paths = {n: path for n, path in discovery.walk(discovery.BUNDLED) if discovery.is_deck(n)}
    stamps = [stamp(path) for path in paths.values()]
    with store.database.read() as transaction:
        if not paths or (all(stamps) and meta.get(transaction, _STAMPS) == digest(str(stamps))):
            return []
    course = {
        name.removesuffix(".yaml"): Path(path).read_text(encoding="utf-8")
        for name, path in paths.items()
    }
    try:
        with store.database.write() as transaction:
            notices = _update(store, transaction, course)
            meta.put(transaction, _TEXTS, msgspec.json.encode(course).decode())
            meta.put(transaction, _STAMPS, digest(str(stamps)))
    except (UserError, OSError) as error:
        notices = [f"Your copies of the course's decks await its corrections. {error}"]
    finish_import(store.home, store.database)
    return notices


def follow_moved_cards(store: Store) -> None:
    """Gives the course's cards the events that an earlier release logged under other keys.

    A computer that had that release sees the move in its index. A new one gets only the events.
    """
    names = [name for name in store.library.decks if (discovery.BUNDLED / f"{name}.yaml").exists()]
    with store.database.write() as transaction:
        decks = (store.library.decks[name].number for name in names)
        cards = [card for deck in decks for card in index.locate_cards(transaction, deck)]
        siblings = Counter((card.deck, card.position) for card in cards)
        now = {
            old: card.key
            for card in cards
            for old in keys_elsewhere(
                card.key, names, is_only_card=siblings[card.deck, card.position] == 1
            )
        }
        known = {card.key for card in cards} | {card.id for card in cards}
        known |= events.load_aliases(transaction).keys()
        logged = events.latest_ms(transaction, now.keys() - known)
        if not logged:
            return
        renames = [(old, Renamed(now[old], inferred=True)) for old in logged]
        store.log.record_renames(transaction, renames, {})
    store.library.refresh()


def _update(store: Store, transaction: Transaction, course: dict[str, str]) -> list[str]:
    def path(name: str) -> Path:
        return store.home.decks / f"{name}.yaml"

    stored = meta.get(transaction, _TEXTS)
    if not stored and not any(discovery.walk(store.home.decks)):
        return []
    old = msgspec.json.decode(stored, type=dict[str, str]) if stored else _first_course()
    if old == course:
        return []
    loaded = {name: files.load(path(name)) for name in old if path(name).is_file()}
    copies = {name: file.text.replace("\r\n", "\n") for name, file in loaded.items()}
    for name, text in list(copies.items()):
        # A deck of the student's own may have the name of a bundled one.
        if not {line.strip() for line in old[name].split("\n") if "id: " in line}.intersection(
            map(str.strip, text.split("\n"))
        ):
            del copies[name], old[name]
            continue
        try:
            check_layout(text)
        except UserError as error:
            raise UserError(f"Fix {path(name)} first: {error}.") from None
    if not copies:
        return []
    texts, conflicts = rebase(old, copies, course)
    changed = {
        name: text
        for name, text in texts.items()
        if text != copies.get(name) and (name in copies or not path(name).exists())
    }
    if not changed:
        return []
    back_up(store.home, store.clock.now(), Reason.UPGRADE)
    staging = Staging(store.home, transaction)
    for name, text in changed.items():
        file = loaded.get(name)
        if not text:
            files.remove(path(name), loaded[name].data)
            continue
        temp = staging.write_temp([file.encoded(text) if file else text.encode()], durable=True)
        staging.add_move(temp, path(name), file.data if file else None)
    staging.record_moves()
    notice = f"The course's changes are now in your copy of {plural(len(changed), 'deck')}."
    if conflicts:
        notice += f" Where you both changed a card, yours stays: {', '.join(conflicts)}."
    return [notice]


def _first_course() -> dict[str, str]:
    with ZipFile(FIRST_COURSE) as archive:
        return {n.removesuffix(".yaml"): archive.read(n).decode() for n in archive.namelist()}
