from swotup import Grade
from swotup.model.events import Review


def test_a_review_from_the_first_release_keeps_its_interval(collection, write_deck):
    write_deck("words", "old: a\nnew: b")
    old, _ = collection.cards()
    collection.record([(old.id, Review(Grade.EASY))])
    session = collection.study()
    session.next()
    session.grade(Grade.EASY)
    collection.change_settings(scheduler="fsrs")
    collection.change_settings(scheduler="sm2")
    assert [card.state.interval_days for card in collection.cards()] == [1, 4]
