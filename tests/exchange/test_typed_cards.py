from swotup import Collection
from swotup.services.transfer.exporter import export_decks
from swotup.services.transfer.importer import import_file

DECK = """
type_in: true
lenient: true
cards:
  - {question: le chien, answer: the dog, reverse: true, accents: false}
  - cloze: Nous {{c1::sommes}} là.
  - {question: Why?, answer: Because., type_in: false}
  - {question: Cobalt?, typed: Co, case: true}
  - {question: Layers?, all_of: [ectoderm, [endoderm, entoderm]]}
"""


def test_anki_asks_to_type_what_is_typed_here(write_deck, collection, anki, tmp_path):
    write_deck("fr", DECK)
    collection.library.refresh()
    export_decks(collection, "fr", tmp_path / "out.apkg")
    anki.take(tmp_path / "out.apkg")
    boxes = [card.question().partition("[[type:")[2].partition("]]")[0] for card in anki.cards()]
    assert boxes == ["Back", "Front", "cloze:Text", "", "Back", ""]
    assert "endoderm (or entoderm)" in anki.cards()[5].answer()


def test_a_table_keeps_how_its_cards_are_typed(write_deck, collection, tmp_path):
    write_deck("fr", DECK)
    collection.library.refresh()
    export_decks(collection, "fr", tmp_path / "fr.csv")
    with Collection(tmp_path / "other") as other:
        import_file(other, tmp_path / "fr.csv")
        back = [card.note for card in other.cards("deck:fr")]
    assert back[:5] == [card.note for card in collection.cards()][:5]


def test_ankis_ways_of_typing_are_kept(anki, live):
    for name, box in (("nc", "type:nc:B"), ("plain", "type:B")):
        anki.note_type(name, ["A", "B"], (f"{{{{A}}}}{{{{{box}}}}}", "{{B}}"))
        anki.add(name, f"pupil {name}", "élève")
    anki.note_type("gaps", ["T"], ("{{cloze:T}}{{type:cloze:T}}", "{{cloze:T}}"), cloze=True)
    anki.add("gaps", "un {{c1::élève}}")
    import_file(live, anki.export())
    session, outcomes = live.study(), []
    for _ in range(3):
        session.next()
        outcomes.append(session.submit("eleve").outcome)
        session.grade()
    assert outcomes == ["correct", "wrong", "wrong"]
