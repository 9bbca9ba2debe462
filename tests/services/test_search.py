import fnmatch

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from swotup import Grade
from swotup.errors import UserError
from swotup.model.query import in_deck, with_ids
from swotup.model.search_index import Searchable, TextsBuilder
from swotup.services.search import SortOrder, in_order

DECKS = {
    "Stats/week 1": r"""
        tags: [Exam]
        cards:
          - {id: iqr, question: What is the IQR?, answer: The middle 50%, tags: [spread::robust]}
          - {id: mean, question: Mean of a_i?, answer: Sum over n, hint: Think of a seesaw}
          - {id: loss, question: 'Is f(x) = 2*x convex?', typed: 'yes', explanation: 'See \theta'}
        """,
    "languages": """
        - {id: cafe, question: Café, answer: Straße, tags: [ab, cd]}
        - {id: ru, question: ЭНЕРГИЯ, answer: Ενέργεια}
        - {id: zh, cloze: '细胞是{{c1::生命}}的单位 at 12:30'}
        """,
    "Stats-extra": """
        - {id: 'odd, "id"', question: This or that, answer: 'std::vector a[i]'}
        """,
}
ODD = 'odd, "id"'
ALL = [ODD, "iqr", "mean", "loss", "cafe", "ru", "zh"]
shared_fixtures = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def found(collection, write_deck):
    for name, text in DECKS.items():
        write_deck(name, text)
    return lambda query: [card.note.id for card in collection.cards(query)]


def test_queries_find_what_they_name(found):
    expected = {
        "": ALL,
        "  ": ALL,
        "*": ALL,
        "iq": ["iqr"],
        "MIDDLE what": ["iqr"],
        "middle and what": ["iqr"],
        '"the middle"': ["iqr"],
        '"middle the"': [],
        "“the middle”": ["iqr"],
        "seesaw or convex": ["mean", "loss"],
        "iqr seesaw OR convex": ["loss"],
        "is (iqr or convex) -middle": ["loss"],
        "-(t or 生)": ["ru"],
        '"this or"': [ODD],
        "cafe STRASSE": ["cafe"],
        "cafe\u0301": ["cafe"],
        "нерг ενεργεια": ["ru"],
        "是生命": ["zh"],
        "%": ["iqr"],
        "_": ["mean"],
        "m*le": ["iqr"],
        "le*m": [],
        r"\*": ["loss"],
        "f(x)": ["loss"],
        "(f(x) or iqr)": ["iqr", "loss"],
        r"\theta": ["loss"],
        "12:30": ["zh"],
        "std::vector a[i]": [ODD],
        "'; drop table cards; --x": [],
        "deck:stats": ["iqr", "mean", "loss"],
        "deck:stats*": [ODD, "iqr", "mean", "loss"],
        'deck:"stats::week 1"': ["iqr", "mean", "loss"],
        '"deck:stats/week 1" -iqr': ["mean", "loss"],
        "deck:lang": ["cafe", "ru", "zh"],
        '-deck:"week 1" -deck:languages': [ODD],
        "tag:exam": ["iqr", "mean", "loss"],
        "tag:spread": ["iqr"],
        "tag:spr": [],
        "tag:*rob*": ["iqr"],
        "tag:a*d": [],
        "tag:none": [ODD, "ru", "zh"],
        "kind:cloze or kind:Typed": ["loss", "zh"],
    }
    assert {query: found(query) for query in expected} == expected


def test_states_follow_the_reviews(found, collection, clock):
    iqr, mean, loss = collection.cards("tag:exam")
    collection.change_settings(leech_lapses=1)
    for card, grade in ((iqr, Grade.GOOD), (mean, Grade.GOOD), (mean, Grade.AGAIN)):
        session = collection.drill([card.id])
        session.next()
        session.reveal()
        session.grade(grade)
    collection.suspend([loss.id])
    assert found("is:due") == found("is:learn") == found("is:leech") == ["mean"]
    assert found("is:review") == ["iqr", "mean"]
    assert found("is:new tag:exam") == found("is:susp") == ["loss"]
    assert found("prop:due=1") == found("prop:reps=1") == found("prop:ivl>0") == ["iqr"]
    assert found("tag:exam -prop:due>0") == ["mean", "loss"]
    assert found("prop:ease>=2.5") == ["iqr", "mean"]
    assert in_order(collection, SortOrder.DUE)[:2] == [mean.id, iqr.id]
    assert in_order(collection, SortOrder.DUE)[-1] == loss.id
    assert in_order(collection, SortOrder.LAPSES)[-1] == mean.id
    clock.advance(days=1)
    assert found("is:due") == ["iqr", "mean"]


def test_reversed_cards_sort_by_the_side_that_they_ask(collection, write_deck):
    write_deck("a", "- {q: Zebra, a: Éland, reverse: true}\n- {q: fox, a: x}\n- {q: Ant, a: x}")
    collection.library.refresh()
    cards = collection.get_cards(in_order(collection, SortOrder.QUESTION))
    assert [card.question for card in cards] == ["Ant", "Éland", "fox", "Zebra"]


def test_exact_cards_and_decks_can_be_named(found, collection):
    ids = [card.id for card in collection.cards("that or cafe")]
    assert found(with_ids(ids)) == [ODD, "cafe"]
    assert found(with_ids([])) == []
    assert found(in_deck("Stats/week 1")) == ["iqr", "mean", "loss"]


def test_a_search_sees_edited_moved_and_removed_decks(found, write_deck):
    assert found("cafe") == ["cafe"]
    path = write_deck("languages", "- {id: new, q: tea, a: x}\n- {id: ru, q: чай, a: x}")
    assert (found("cafe"), found("deck:languages")) == ([], ["new", "ru"])
    path = path.rename(path.with_name("drinks.yaml"))
    assert found("deck:drinks") == ["new", "ru"]
    path.unlink()
    assert found("tea") == []


def test_cards_behind_a_syntax_error_are_still_found(found, write_deck):
    assert found("энергия") == ["ru"]
    write_deck("languages", '- {id: cafe, question: Café, answer: Straße}\n- "never closed')
    assert found("энергия") == ["ru"]


def test_practice_takes_the_cards_that_a_search_finds(found, collection):
    assert collection.practice(search="seesaw").next().question == "Mean of a_i?"


def test_many_wildcards_on_a_long_card_end_quickly(collection, write_deck):
    write_deck("long", f"- q: b{'a' * 20_000}\n  a: c")
    assert collection.cards("a*" * 500 + "b") == []


PIECES = [*'()"-*\\:, ', "or", "and", "deck:", "tag:", "id:", "is:due", "prop:ivl>", "1", "é", "\0"]


@shared_fixtures
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12).map("".join))
def test_any_query_gives_cards_or_a_hint(found, collection, query):
    try:
        ids = collection.find(query)
    except UserError as error:
        assert str(error).endswith(".")
    else:
        assert ids == [card_id for card_id in collection.find("") if card_id in ids]


@shared_fixtures
@given(st.text("aeio*", min_size=1, max_size=5))
def test_wildcards_agree_with_fnmatch(collection, write_deck, pattern):
    words = ["aeio", "oiea", "aaa", "eae", "ioio"]
    if not collection.library.decks:
        write_deck("w", "".join(f"- {{q: {w}, a: x, tags: [{w}]}}\n" for w in words))
    for query, glob in ((pattern, f"*{pattern}*"), (f"tag:{pattern}", pattern)):
        assert [card.question for card in collection.cards(query)] == fnmatch.filter(words, glob)


@given(st.lists(st.text("abя\n", max_size=4), max_size=40), st.text("abя", min_size=1, max_size=3))
def test_jumping_between_matches_finds_what_a_plain_scan_does(texts, word):
    builder = TextsBuilder()
    for text in texts:
        builder.add(0, "", Searchable("", (), text.encode()))
    deck = builder.build()
    expected = [place for place, text in enumerate(texts) if word in text]
    assert deck.containing(word, range(len(texts))) == expected
