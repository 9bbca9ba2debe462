import time
from itertools import product

import pytest

from swotup import Collection, Grade
from swotup.model.events import Event, Review, Suspend
from swotup.scheduling.fsrs import Fsrs
from swotup.scheduling.replay import replay
from swotup.scheduling.rules import Rules
from swotup.services.transfer import history
from swotup.services.transfer.exporter import export_decks
from swotup.services.transfer.importer import import_file
from tests.exchange.anki_oracle import PNG, Anki
from tests.support.studying import review

DAY_MS = 86_400_000
IF_NEWER, ALWAYS, NEVER = range(3)


@pytest.fixture
def stocked(anki):
    anki.col.media.write_data("a cell.png", PNG)
    sides = [("Say {{Word}}", "{{Meaning}}"), ("{{Meaning}}?", "{{Word}}!")]
    anki.note_type("Word", ["Word", "Meaning", "Unseen"], *sides)
    deck = "Bio::Week 1/2"
    anki.add("Basic", '<font color="red">Cell</font> <img src="a cell.png">', "unit", deck=deck)
    anki.add("Basic (and reversed card)", "ATP", "energy", deck=deck, tags=["a,b"])
    anki.add("Basic (type in the answer)", "Genes?", "DNA", deck=deck)
    anki.add("Cloze", "{{c1::Leaves}} make {{c3::sugar}}", "More", deck=deck)
    anki.add("Word", "Hund", "dog", "kept", deck=deck)
    return anki


def collection_of(anki):
    db = anki.col.db
    types = [
        {key: value for key, value in model.items() if key not in ("mod", "usn", "originalId")}
        for model in anki.col.models.all()
    ]
    return (
        db.all("SELECT id, guid, mid, flds, tags FROM notes"),
        db.all("SELECT id, nid, ord, did FROM cards"),
        sorted(deck.name for deck in anki.col.decks.all_names_and_ids()),
        types,
    )


def send(live, anki, deck="Bio", **options):
    report = export_decks(live, deck, anki.folder / "back.apkg")
    anki.take(anki.folder / "back.apkg", **options)
    return report


def test_three_times_round_gives_the_same_notes_and_each_review_once(stocked, live):
    before, cards = collection_of(stocked), stocked.cards()
    for done in range(1, 4):
        for card in cards:
            stocked.answer(card, 3)
        report = import_file(live, stocked.export())
        assert (report.reviews, report.conflicts, report.updated) == (len(cards), [], [])
        for card in live.cards():
            review(live, card.id, Grade.GOOD)
        assert send(live, stocked).left_out == []
        assert collection_of(stocked) == before
        assert [card.state.reviews for card in live.cards()] == [2 * done] * len(cards)

    stocked.col.remove_notes(stocked.col.find_notes(""))
    send(live, stocked)
    assert collection_of(stocked) == before
    assert [len(stocked.reviews(card)) for card in stocked.cards()] == [6] * len(cards)
    ours = live.cards()
    import_file(live, stocked.export())
    assert live.cards() == ours


def test_no_import_option_fails_or_changes_ankis_notes(stocked, live):
    stocked.add("Basic", "Loose", "card", deck="Default")
    import_file(live, stocked.export(), "Bio")
    before = collection_of(stocked)
    export_decks(live, "Bio", stocked.folder / "back.apkg")
    for flag, merge, update in product((True, False), (True, False), (IF_NEWER, ALWAYS, NEVER)):
        flags = {"with_deck_configs": flag, "with_scheduling": flag, "merge_notetypes": merge}
        updates = {"update_notes": update, "update_notetypes": update}
        stocked.take(stocked.folder / "back.apkg", **flags, **updates)
        assert collection_of(stocked) == before


@pytest.mark.parametrize("legacy", [True, False])
def test_another_anki_gets_the_notes_and_their_media(stocked, live, tmp_path, legacy):
    (live.home.decks / "Bio" / "media").mkdir(parents=True)
    (live.home.decks / "Bio" / "media" / "a cell.png").write_bytes(b"another picture")
    import_file(live, stocked.export(legacy=legacy))
    other = Anki(tmp_path / "other")

    report = send(live, other, with_deck_configs=True)

    assert (report.media, report.remarks) == (1, [])
    assert [c.answer() for c in other.cards()] == [c.answer() for c in stocked.cards()]
    assert (other.folder / "collection.media" / "a cell.png").read_bytes() == PNG
    other.col.close()


def test_edits_go_into_ankis_fields_or_are_named(stocked, live):
    import_file(live, stocked.export())
    path = live.home.decks / "Bio" / "Week 1 2.yaml"
    text = path.read_text().replace("Say Hund", "Say der **Hund**").replace("DNA", "RNA")
    text = text.replace("Leaves}}", "Leaves}} {{c2::all}}").replace("unit", "unit\n    hint: u")
    path.write_text(text)
    live.library.refresh()

    report = send(live, stocked)

    fields = [stocked.col.get_note(id_).fields for id_ in sorted(stocked.col.find_notes(""))]
    assert fields[2:] == [
        ["Genes?", "RNA"],
        ["{{c1::Leaves}} {{c2::all}} make {{c3::sugar}}", "More"],
        ["der <strong>Hund</strong>", "dog", "kept"],
    ]
    assert "red" in fields[0][0]
    assert len(report.left_out) == 1 and "Cell" in report.left_out[0]
    assert len(stocked.cards()) == len(live.cards())


def test_what_is_done_to_a_card_in_anki_is_taken_over(anki, live):
    cards = [anki.add("Basic", name, "a").cards()[0] for name in ("held", "lost", "moved", "mine")]
    for card in cards:
        anki.answer(card, 4)
    anki.col.sched.suspend_cards([cards[0].id])
    import_file(live, anki.export())
    live.suspend(live.find("mine"))
    anki.col.sched.unsuspend_cards([cards[0].id])
    anki.col.sched.schedule_cards_as_new([cards[1].id])
    anki.col.sched.set_due_date([cards[2].id], "40")
    anki.answer(cards[3], 3)

    report = import_file(live, anki.export())

    assert [card.due for card in live.cards()] == [anki.due(card) for card in anki.cards()]
    assert [card.state.suspended for card in live.cards()] == [False, False, False, True]
    assert report.rescheduled == 3 and "Nothing new" not in report.summary()[0]


def test_a_card_of_ours_is_resumed_only_if_anki_resumed_it(write_deck, live, anki):
    write_deck("own", "{early: a, late: b, still: c}")
    live.library.refresh()
    live.suspend(live.find("early") + live.find("still"))
    send(live, anki, "own")
    live.suspend(live.find("late"))
    send(live, anki, "own")
    anki.col.sched.unsuspend_cards([anki.cards()[0].id])

    import_file(live, anki.export())

    assert [card.state.suspended for card in live.cards()] == [False, True, True]


def test_new_cards_come_in_ankis_order(anki, live):
    cards = [anki.add("Basic", name, "a").cards()[0] for name in "abc"]
    anki.col.sched.reposition_new_cards([cards[2].id], 0, 1, False, True)
    import_file(live, anki.export())
    assert [card.question for card in live.cards()] == ["c", "a", "b"]


# Days ago, button, type, interval and factor.
LEARNT = [(200, 3, 0, -600, 0), (200, 3, 0, 2, 2500), (198, 3, 1, 11, 2500), (180, 3, 1, 60, 2500)]
LOGS = {
    "preview": [*LEARNT, (20, 1, 3, -60, 0), (20, 1, 3, -60, 0)],
    "early": [*LEARNT, (170, 2, 3, 70, 2350)],
    "forget": [*LEARNT, (30, 0, 4, 0, 0), (9, 3, 0, 1, 2500)],
    "unlogged": [*LEARNT, (9, 1, 0, -60, 0), (9, 3, 0, 1, 2500)],
    "moved": [*LEARNT, (90, 0, 4, 10, 2500), (80, 3, 1, 90, 2500)],
    "cut": [(300, 3, 1, 100, 2300), (190, 3, 1, 230, 2300)],
    "fsrs": [(301, 1, 1, -600, 900), (300, 3, 2, 5, 900), (290, 3, 1, 12, 900)],
    "reborn": [*LEARNT, (90, 0, 4, 0, 0), (89, 0, 4, 5, 2500), (80, 3, 1, 25, 2500)],
}


def studied_in_anki(anki, name):
    card = anki.add("Basic", name, "a").cards()[0]
    card.type, card.queue, card.ivl, card.factor = 2, 2, 30, 2500
    anki.col.update_card(card)
    for days, button, kind, interval, factor in LOGS[name]:
        count = anki.col.db.scalar("SELECT count() FROM revlog")
        at_ms = (anki.col.sched.day_cutoff - 43_200) * 1000 - days * DAY_MS + count * 1000
        row = (at_ms, card.id, button, interval, factor, kind)
        anki.col.db.execute("INSERT INTO revlog VALUES (?, ?, 0, ?, ?, 0, ?, 0, ?)", *row)
    return card


def memory_here(collection, name):
    [card] = collection.cards(name)
    log = collection.history(card.id)
    state, _ = replay(card.id, log, Rules(Fsrs(), collection.settings))
    return state.stability_days, state.difficulty


def memory_in(anki, card):
    memory = anki.col.compute_memory_state(card.id)
    return pytest.approx((memory.stability, memory.difficulty), rel=0.02)


def test_the_log_gives_the_memory_that_anki_computes(anki, live):
    cards = {name: studied_in_anki(anki, name) for name in LOGS}
    import_file(live, anki.export())
    ours = {name: memory_here(live, name) for name in LOGS}
    assert ours == {name: memory_in(anki, card) for name, card in cards.items()}


def test_one_more_import_corrects_what_the_first_release_logged(anki, live, write_deck, tmp_path):
    card = studied_in_anki(anki, "preview")
    with Collection(tmp_path / "other") as other:
        import_file(other, anki.export())
        write_deck("Stats", (other.home.decks / "Stats.yaml").read_text())
        [ours] = other.cards()
        log = [event for event in other.history(ours.id) if event.body.kind == "review"]
    # It took every row for a review, and kept no originals.
    first_id = history._first_id(ours.id)
    old = [
        Event(first_id + 2 * e.at_ms + 1, e.at_ms, e.day, ours.id, Review(e.body.grade))
        for e in log
    ]
    at_ms = int(time.time() - 60) * 1000
    old.append(Event(first_id + 2 * at_ms, at_ms, log[-1].day, ours.id, Suspend(True)))
    live.library.refresh()
    with live.database.write() as transaction:
        live.log.merge(transaction, [old])
    assert "twice" in export_decks(live, "Stats", tmp_path / "early.apkg").remarks[0]

    import_file(live, anki.export())
    send(live, anki, "Stats")

    assert memory_here(live, "preview") == memory_in(anki, card)
    assert (anki.col.note_count(), live.cards()[0].state.suspended) == (1, False)
    assert import_file(live, anki.export()).reviews == 0
