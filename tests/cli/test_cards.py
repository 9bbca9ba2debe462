import json

import pytest

from swotup import Grade


@pytest.fixture(autouse=True)
def deck(write_deck):
    write_deck(
        "stats",
        """
        - {question: Base rate, answer: "**Share** of\\npositives \\e[2J", tags: [bayes]}
        - {question: Rate of the base, number: 010}
        - {question: Hinge, answer: A loss}
        """,
    )


def questions(result):
    return [card["question"] for card in json.loads(result.stdout)]


def test_json_has_the_cards_as_written_and_their_schedule(cli, collection):
    session = collection.drill(collection.find("kind:number"))
    card = session.next()
    session.reveal()
    session.grade(Grade.EASY)
    new, seen, _ = json.loads(cli("cards", "--json").stdout)
    assert (new["due"], new["tags"], new["reviews"]) == (None, ["bayes"], 0)
    assert new["answer"].startswith("**Share** of\npositives")
    assert seen == {
        "id": card.id,
        "deck": "stats",
        "kind": "number",
        "question": "Rate of the base",
        "answer": "010",
        "tags": [],
        "due": collection.card(card.id).due.isoformat(),
        "changed_from": None,
        "lesson": None,
        "interval_days": 4,
        "ease": 2.65,
        "reviews": 1,
        "lapses": 0,
        "suspended": False,
        "line": 3,
    }


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["base", "rate"], ["Base rate", "Rate of the base"]),
        (["base rate"], ["Base rate", "Rate of the base"]),
        (["base rate", "deck:stats"], ["Base rate"]),
        (["-hinge", "-share"], ["Rate of the base"]),
        (["rate -share", "base"], ["Rate of the base"]),
        (["hinge", "or", "tag:bayes"], ["Base rate", "Hinge"]),
        (["nothing"], []),
    ],
)
def test_several_words_form_one_query(cli, words, expected):
    assert questions(cli("cards", *words, "--json")) == expected


def test_the_list_has_a_line_a_card_and_no_control_characters(cli):
    _, *lines = cli("cards", "base").stdout.splitlines()
    assert lines == [
        "new              0  stats: Base rate → **Share** of positives",
        "new              0  stats: Rate of the base → 010",
    ]


def test_a_malformed_query_is_explained(cli):
    result = cli("cards", "(base")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "never closed" in result.stderr
    assert cli("cards", "--jsno").exit_code == 2


def test_calculations_are_listed_in_words_and_kept_as_written_in_json(cli, write_deck):
    write_deck(
        "sums",
        """
        - {solver: margin-losses, ask: hinge}
        - {q: "Twice {{n}}?", given: {n: {from: 1, to: 9}}, formula: 2 * n}
        """,
    )
    listed = cli("cards", "deck:sums").stdout
    assert "sums: Calculate: hinge (margin losses)\n" in listed
    assert "sums: Twice <n>? → 2 * n\n" in listed
    assert questions(cli("cards", "deck:sums", "--json")) == ["margin-losses", "Twice {{n}}?"]
