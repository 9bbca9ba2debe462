import shutil
import sqlite3
import zipfile
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from swotup import Collection, Grade
from swotup.errors import UserError
from swotup.services.review.media import media_files
from swotup.services.transfer.importer import import_file
from tests.exchange.anki_oracle import PNG, Anki, seen_here, seen_in_anki

VERSIONS = ["1.apkg", "2.apkg", "3.apkg", "2.colpkg", "3.colpkg"]
ROUNDS = 20


def rewritten(path, target, *statements):
    """A version 1 package made from one of version 2, after some SQL."""
    database = target.with_suffix(".db")
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(target, "w") as new:
        database.write_bytes(old.read("collection.anki21"))
        connection = sqlite3.connect(database)
        connection.executescript(";".join(statements))
        connection.close()
        new.write(database, "collection.anki2")
        for name in old.namelist():
            if not name.startswith(("collection", "meta")):
                new.writestr(name, old.read(name))
    return target


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    anki = Anki(tmp_path_factory.mktemp("source") / "anki")
    anki.col.media.write_data("roc curve (1).png", PNG)
    anki.col.media.write_data("say.mp3", b"ID3 sound")
    anki.note_type(
        "Word",
        ["Word", "Meaning", "Example", "Spell"],
        (
            "<div class=w>{{Word}}</div>{{^Example}}(no example){{/Example}}",
            "{{FrontSide}}<hr>{{Meaning}}{{#Example}}<p>e.g. {{text:Example}}</p>{{/Example}}",
        ),
        ("{{#Spell}}Spell {{Meaning}}{{/Spell}}", "{{FrontSide}}<hr id=answer>{{Word}} {{Tags}}"),
    )
    basic = anki.add("Basic", "Is 2*3*4 &lt; <b>25</b>?", "yes<br>by $1 or $2", tags=["a::b", "c"])
    anki.add("Basic", r"Mean of \(x_i\)", r"\[\frac{1}{n} \sum x_i\]", deck="Stats::Week 1/2")
    anki.add("Basic", 'Curve? <img src="roc curve (1).png">', "ROC [sound:say.mp3]")
    anki.add("Basic", "Steps", "<ul><li>one <i>a</i></li><li><code>a[i] * b</code></li></ul>")
    both = anki.add("Basic (and reversed card)", "recall", "TP / (TP + FN)")
    anki.add("Basic (optional reversed card)", "one way", "only")
    anki.add("Basic (type in the answer)", "Sparse penalty?", "lasso")
    gaps = anki.add("Cloze", "{{c1::F1 {{c3::blends}}}} {{c1,4::P::a metric}} and R", "More")
    anki.add("Word", "der Hund", "dog", "Der <b>Hund</b> bellt", "y", tags=["noun"])
    anki.add("Word", "die Katze", "cat")
    anki.answer(basic.cards()[0], 1, 3, 4)
    anki.answer(both.cards()[1], 4)
    anki.answer(gaps.cards()[1], 3)
    anki.col.sched.set_due_date([both.cards()[0].id], "12!")
    anki.col.sched.suspend_cards([gaps.cards()[0].id, both.cards()[1].id])
    for version in VERSIONS[1:]:
        anki.export(version, legacy=version[0] == "2")
    rewritten(anki.folder / "2.apkg", anki.folder / "1.apkg")
    yield anki
    anki.col.close()


def sides(collection, card):
    asked = collection.make_question(card, Random(0))
    front = seen_here(asked.prompt)
    return front, (seen_here(asked.revealed_prompt) or front + seen_here(asked.answer)) + seen_here(
        asked.explanation
    )


@pytest.mark.parametrize("version", VERSIONS)
def test_text_and_progress_agree_with_anki(source, live, version):
    report = import_file(live, source.folder / version)

    ours = {sides(live, card)[0]: card for card in live.cards()}
    assert (report.cards, report.reviews, report.left_out) == (len(source.cards()), 5, [])
    for theirs in source.cards():
        card = ours.pop(seen_in_anki(theirs.question()))
        if card.kind != "typed":
            assert sides(live, card)[1] == seen_in_anki(theirs.answer())
        assert card.due == source.due(theirs)
        assert card.state.reviews == len(source.reviews(theirs))
        assert card.state.suspended == (theirs.queue == -1)
        assert list(card.note.tags) == theirs.note().tags
        if theirs.type == 2:
            assert card.state.interval_days == theirs.ivl
            assert card.state.ease_thousandths == theirs.factor
    assert not ours
    assert list(live.library.decks) == ["Stats", "Stats/Week 1 2"]
    [pictured] = live.cards("Curve")
    assert [path.read_bytes() for path in media_files(live, pictured)] == [PNG, b"ID3 sound"]


def test_notes_keep_their_kind_and_math_stays_latex(source, live):
    import_file(live, source.folder / "3.apkg", name="exam")

    assert list(live.library.decks) == ["exam", "exam/Week 1 2"]
    assert [card.answer for card in live.cards("kind:typed")] == ["lasso"]
    assert [card.note.reverse for card in live.cards("recall")] == [True, True]
    assert [card.ordinal for card in live.cards("kind:cloze")] == [1, 3, 4]
    [mean] = live.cards("deck:Week")
    assert (mean.question, mean.answer) == ("Mean of $x_i$", r"$$\frac{1}{n} \sum x_i$$")


def test_the_index_is_what_reading_the_written_decks_gives(source, live, tmp_path):
    import_file(live, source.folder / "3.apkg")
    shutil.copytree(live.home.decks, tmp_path / "other" / "decks")

    with Collection(tmp_path / "other") as other:
        read = [(card.id, card.line, card.note) for card in other.cards()]
    assert [(card.id, card.line, card.note) for card in live.cards()] == read


def test_a_second_import_adds_only_new_notes_and_reviews(anki, live):
    note = anki.add("Basic", "Defnie recall", "TP / P")
    anki.add("Basic", "unwanted", "x")
    anki.answer(note.cards()[0], 3)
    import_file(live, anki.export())
    path = live.home.decks / "Stats.yaml"
    edited = path.read_text().replace("Defnie recall", "Sensitivity").partition("  - question: un")
    path.write_text(edited[0])

    again = import_file(live, anki.export())
    assert (again.cards, again.reviews, again.already, path.read_text()) == (0, 0, 2, edited[0])

    anki.answer(note.cards()[0], 4)
    anki.add("Basic", "new", "note")
    later = import_file(live, anki.export())
    assert (later.cards, later.reviews) == (1, 1)
    assert [(c.question, c.state.reviews, c.state.due_day) for c in live.cards()] == [
        ("Sensitivity", 2, anki.due(note.cards()[0]).toordinal()),
        ("new", 0, None),
    ]


def test_a_second_import_leaves_what_was_studied_since(source, live):
    import_file(live, source.folder / "3.apkg")
    suspended = live.find("is:suspended")
    live.suspend(suspended, False)
    session = live.drill(live.find("25"))
    session.next()
    session.reveal()
    session.grade(Grade.AGAIN)
    before = live.cards()

    import_file(live, source.folder / "2.apkg")

    assert live.cards() == before


def test_a_deleted_deck_comes_back_without_doubled_reviews(source, live):
    import_file(live, source.folder / "3.apkg")
    before = live.cards()
    (live.home.decks / "Stats.yaml").unlink()

    import_file(live, source.folder / "3.apkg")

    assert live.cards() == before


def test_the_first_scheduler_and_filtered_decks(source, live, tmp_path):
    studied = source.cards()[0]
    package = rewritten(
        source.folder / "2.apkg",
        tmp_path / "old.apkg",
        "UPDATE col SET conf = json_remove(conf, '$.schedVer')",
        f"UPDATE revlog SET ease = ease - 1, type = 0 WHERE ease > 1 AND cid = {studied.id}",
        f"UPDATE cards SET odid = did, odue = due, did = 7, due = -99 WHERE id = {studied.id}",
    )
    import_file(live, package)

    [card] = live.cards("25")
    grades = [event.body.grade for event in live.history(card.id) if event.body.kind == "review"]
    assert (card.deck, card.due, grades) == ("Stats", source.due(studied), [1, 3, 4])


def test_what_cannot_be_shown_is_reported_and_odd_cards_are_kept(anki, live):
    anki.add("Image Occlusion", "{{c1::image-occlusion:rect:left=.1:top=.1}}", '<img src="a.png">')
    anki.add("Basic", 'Lost <img src="../../gone.png">', "picture")
    anki.add("Basic", "No back", "")
    anki.answer(anki.add("Cloze", "Mistyped {{c1L::gap}}").cards()[0], 3)

    report = import_file(live, anki.export())

    assert [(card.question, card.state.reviews) for card in live.cards()] == [
        ("Lost ![](media/gone.png)", 0),
        ("No back", 0),
        ("Mistyped {{c1L::gap}}", 1),
    ]
    assert "a shape of its image occlusion cannot be read" in report.left_out[1]
    assert "gone.png" in report.left_out[2]
    assert len(report.remarks) == 2


def test_gaps_in_separate_fields_do_not_show_each_other(anki, live):
    both = "{{cloze:One}}{{cloze:Two}}"
    anki.note_type("Overlapping", ["One", "Two"], (both, both), cloze=True)
    anki.add("Overlapping", "{{c1::a}} b", "a {{c2::b}}")

    import_file(live, anki.export())

    assert [seen_here(card.question) for card in live.cards()] == [
        seen_in_anki(card.question()) for card in anki.cards()
    ]


def test_scripted_and_hidden_fields(anki, live):
    front = '{{Word}}<span style="display: none">{{Meaning}}</span>{{hint:Clue}}'
    anki.note_type("Hidden", ["Word", "Meaning", "Clue"], (front, "{{furigana:Meaning}}"))
    anki.note_type("Scripted", ["Q", "A"], ("{{Q}}", "<script>show(`{{A}}`)</script>"))
    anki.add("Hidden", "Japan", "日本[にほん]", "an island")
    anki.add("Scripted", "asked", "told")

    import_file(live, anki.export())

    assert [(card.question, card.answer, card.note.hint) for card in live.cards()] == [
        ("Japan", "日本(にほん)", "an island"),
        ("asked", "told", ""),
    ]


def test_a_picture_never_replaces_another_of_its_name(source, live):
    mine = live.home.decks / "media" / "roc curve (1).png"
    mine.parent.mkdir()
    mine.write_bytes(b"mine")

    import_file(live, source.folder / "3.apkg")
    again = import_file(live, source.folder / "3.apkg")

    [card] = live.cards("Curve")
    assert media_files(live, card, answered=False)[0].read_bytes() == PNG
    assert (mine.read_bytes(), again.media, again.updated) == (b"mine", 0, [])


def test_ankis_text_export_gives_the_same_notes(source, live, tmp_path):
    options = dict.fromkeys(
        ("with_html", "with_tags", "with_deck", "with_notetype", "with_guid"), True
    )
    source.col.export_note_csv(out_path=str(tmp_path / "notes.txt"), limit=None, **options)
    shutil.copytree(Path(source.col.media.dir()), tmp_path / "collection.media")
    import_file(live, source.folder / "3.apkg", name="package")

    report = import_file(live, tmp_path / "notes.txt", name="text")

    def stock(name):
        return [card.note for card in live.cards(f"deck:{name} -Hund -Katze")]

    assert stock("text") == stock("package")
    assert report.left_out == []


COLUMNS = {
    "col": "crt conf models decks",
    "notes": "guid mid tags flds",
    "cards": "nid did ord mod type queue due ivl factor lapses odue odid",
    "revlog": "cid ease time type",
}
VALUES = ["-1", "0", "1", "9e18", "-9e18", "250000000000", "1.5", "''", "'[]'", "'{}'", "x'ff'"]


def test_odd_values_in_a_package_give_cards_or_a_refusal(source, tmp_path):
    rng, imported = Random(0), 0
    for number in range(ROUNDS):
        changes = [
            f"UPDATE {table} SET {rng.choice(COLUMNS[table].split())} = {rng.choice(VALUES)}"
            for table in rng.choices(list(COLUMNS), k=2)
        ]
        package = rewritten(source.folder / "2.apkg", tmp_path / "odd.apkg", *changes)
        with Collection(tmp_path / str(number)) as collection, suppress(UserError):
            report = import_file(collection, package)
            assert len([collection.history(card.id) for card in collection.cards()]) == report.cards
            imported += 1
    assert imported > ROUNDS / 3
