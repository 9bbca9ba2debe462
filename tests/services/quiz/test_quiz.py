from collections import Counter

import pytest

from swotup import Collection, Grade, UserError
from tests.support.studying import flashcards, sit


def numbers(count):
    return "".join(f"- {{q: Half of {2 * n}?, number: {n}}}\n" for n in range(count))


def choices(count):
    return "".join(f"- {{q: Pick {n}, choices: [x, y, z], answer: x}}\n" for n in range(count))


def paper(quiz):
    questions = map(quiz.question, range(quiz.count))
    return [(question.prompt, question.options) for question in questions]


def test_questions_are_spread_over_decks_and_kinds_and_written_ones_keep_to_their_share(
    collection, write_deck
):
    write_deck("big", flashcards(100) + numbers(100) + choices(100))
    write_deck("plain", flashcards(30, "plain"))
    write_deck("small", numbers(2))
    for seed in range(10):
        items = collection.quiz(seed=seed).paper.items
        assert Counter(item.deck for item in items) == {"big": 9, "plain": 9, "small": 2}
        kinds = Counter(item.note.kind for item in items if item.deck == "big")
        assert kinds["number"] and kinds["choice"] and kinds["flashcard"] <= 1


def test_a_paper_mixes_short_questions_problems_and_a_fifth_of_why_questions(
    collection, write_deck
):
    problem = "- {{question: P{0}, parts: [{{q: a, number: 1}}, {{q: b, number: 2, marks: 2}}]}}\n"
    why = "".join(f"- {{question: 'Why {n}?', answer: because}}\n" for n in range(30))
    write_deck("d", flashcards(30) + why + numbers(50) + "".join(map(problem.format, range(20))))
    papers = [collection.quiz(seed=seed) for seed in range(10)]
    for quiz in papers:
        kinds = Counter(item.note.kind for item in quiz.paper.items)
        assert kinds == {"number": 13, "flashcard": 4, "parts": 3}
        assert quiz.score().asked == 17 + 3 * 3
    asked = [item.note.question for quiz in papers for item in quiz.paper.items]
    assert sum(question.startswith("Why") for question in asked) > 30


def test_never_two_cards_of_one_note_nor_a_suspended_one(collection, write_deck):
    write_deck("d", "- cloze: '{{c1::a}} {{c2::b}}'\n- {q: x, a: y, reverse: true}\n" + numbers(1))
    collection.suspend(card.id for card in collection.cards("kind:number"))
    assert sorted(item.note.kind for item in collection.quiz().paper.items) == [
        "cloze",
        "flashcard",
    ]
    assert collection.quiz(search="kind:cloze").count == 1
    with pytest.raises(UserError, match="No cards match"):
        collection.quiz(search="nowhere")


def test_a_seed_gives_a_friend_the_same_paper(collection, write_deck, tmp_path):
    path = write_deck("mine", choices(20) + numbers(20) + "- solver: precision-recall-f1")
    sit(collection, grade=Grade.EASY)
    with Collection(tmp_path / "friend") as friend:
        (friend.home.decks / "theirs.yaml").write_bytes(path.read_bytes())
        first = collection.quiz(count=41)
        assert paper(friend.quiz(count=41, seed=first.paper.seed)) == paper(first)
        assert paper(friend.quiz(count=41, seed="another")) != paper(first)


def test_an_interrupted_exam_resumes_with_its_answers_and_its_clock(collection, write_deck, clock):
    write_deck("d", numbers(2) + "- solver: entropy")
    quiz = collection.quiz(minutes=10)
    assert collection.past_quizzes() == []
    quiz.start()
    clock.advance(seconds=30)
    quiz.answer(0, "1")
    clock.advance(seconds=30)
    quiz.answer(0, "2", flagged=True)
    clock.advance(hours=5)
    [resumed] = collection.past_quizzes()
    assert paper(resumed) == paper(quiz)
    assert (resumed.typed(0), resumed.is_flagged(0), resumed.blanks) == ("2", True, [1, 2])
    assert (resumed.seconds_left, quiz.seconds_left) == (540, 0)


def test_the_result_outlives_its_cards_and_moves_no_due_date(collection, write_deck):
    write_deck("a", "- {solver: entropy, with: {counts: [9, 5]}}")
    write_deck("b", numbers(2) + flashcards(1))
    sit(collection)
    before = collection.cards()
    quiz = collection.quiz()
    # 0.652 is that entropy in nats.
    typed = {"solver": "0.652", "flashcard": "my words"}
    for index, item in enumerate(quiz.paper.items):
        quiz.answer(index, typed.get(item.note.kind) or item.note.number.replace("0", ""))
    quiz.hand_in()
    assert not quiz.is_finished
    quiz.mark(*quiz.unmarked, right=True)
    assert collection.cards() == before
    write_deck("b", "")
    collection.library.refresh()
    [past] = collection.past_quizzes()
    assert (past.score(), past.score("a"), past.score("b")) == ((2, 4), (0, 1), (2, 3))
    assert ["ln" in mark.mistake for mark in past.marks.values()].count(True) == 1
    assert paper(past) == paper(quiz)
    with pytest.raises(UserError, match="handed in"):
        past.answer(0, "late")


def test_drilling_the_misses_counts_as_study(collection, write_deck):
    write_deck("d", numbers(3))
    quiz = collection.quiz()
    quiz.answer(0, quiz.question(0).model_input)
    quiz.hand_in()
    session = quiz.drill()
    while session.next():
        session.grade(Grade.GOOD)
    states = [collection.card(item.card).state.reviews for item in quiz.paper.items]
    assert states == [0, 1, 1]
