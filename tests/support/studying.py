from swotup import Grade
from swotup.scheduling.replay import replay


def flashcards(count, word="question"):
    return "".join(f"- {{q: {word} {n}, a: answer {n}}}\n" for n in range(count))


def sit(collection, *decks, grade=Grade.GOOD, **options):
    """Gives every card of today the same grade. Returns the questions, in the order asked."""
    session, asked = collection.study(*decks, **options), []
    while card := session.next():
        asked.append(card.question)
        session.grade(grade)
    return asked


def review(collection, card_id, *grades):
    """Grades one card, whether it is due or not."""
    for grade in grades:
        session = collection.drill([card_id])
        session.next()
        session.grade(grade)
    return collection.card(card_id)


def by_question(collection):
    return {card.question: card for card in collection.cards()}


def assert_cache_equals_replay(collection):
    for card in collection.cards():
        state, _ = replay(card.id, collection.history(card.id), collection.log.rules)
        assert card.state == state
