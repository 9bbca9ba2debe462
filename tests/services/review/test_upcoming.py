def start(collection, second):
    (collection.home.decks / "mine.yaml").write_text(f"- {{q: One, a: a}}\n- {second}\n")
    return collection.study("mine")


def test_the_question_made_ahead_is_the_one_asked(collection):
    session = start(collection, "{q: '{{n}}?', given: {n: {from: 1, to: 99999}}, formula: 2 * n}")
    session.next()
    [(_, ahead)] = session.upcoming()
    session.grade(3)
    assert session.next().current_question.prompt == ahead.prompt


def test_a_card_edited_after_it_was_made_ready_is_asked_as_edited(collection):
    session = start(collection, "{q: Two, a: wrong, id: two}")
    session.next()
    session.upcoming()
    start(collection, "{q: Two, a: corrected, id: two}")
    session.grade(3)
    assert session.next().current_question.answer == "corrected"
