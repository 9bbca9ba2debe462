def test_a_typo_that_spells_a_gap_in_the_deck_is_not_forgiven(write_deck, collection):
    cards = "[{question: SO4?, answer: sulfate}, {cloze: 'SO3 is {{c1::sulfite}}.'}]"
    write_deck("ions", f"type_in: true\nlenient: true\ncards: {cards}")
    collection.library.refresh()
    outcomes = []
    for typed in ("sulfite", "sulfaet"):
        session = collection.drill(collection.find("SO4"), practice=True)
        session.next()
        outcomes.append(session.submit(typed).outcome)
    assert outcomes == ["wrong", "correct"]


def test_a_mock_exam_takes_cards_that_are_typed_in_first(write_deck, collection):
    cards = "".join(f"- {{question: q{n}, answer: a, type_in: {n == 7}}}\n" for n in range(30))
    write_deck("mixed", cards)
    collection.library.refresh()
    assert collection.quiz("mixed", count=1, seed="1").question(0).prompt == "q7"
