import pytest

from swotup import Collection, UserError
from swotup.model.settings import Settings
from tests.support.studying import flashcards, sit


def names(collection, *arguments):
    return [deck.name for deck in collection.decks(*arguments)]


@pytest.fixture
def decks(write_deck):
    write_deck("ml/01-trees", flashcards(1))
    write_deck("ml/02-nets", "title: Neural networks\ncards:\n" + flashcards(1))
    write_deck("stats/week1", flashcards(1))
    write_deck("stats/week10", flashcards(1))


@pytest.mark.parametrize(
    ("argument", "expected"),
    [
        ("ml", ["ml/01-trees", "ml/02-nets"]),
        ("ML/", ["ml/01-trees", "ml/02-nets"]),
        ("trees", ["ml/01-trees"]),
        ("week1", ["stats/week1"]),
        ("stats/week1.yaml", ["stats/week1"]),
        ("neural", ["ml/02-nets"]),
    ],
)
def test_a_deck_argument(collection, decks, argument, expected):
    assert names(collection, argument) == expected


@pytest.mark.parametrize(
    ("argument", "message"),
    [("week", "could mean stats/week1, stats/week10"), ("tress", 'Did you mean "ml/01-trees"')],
)
def test_an_unclear_argument_says_why(collection, decks, argument, message):
    with pytest.raises(UserError, match=message):
        collection.decks(argument)


def test_a_file_elsewhere_is_studied_where_it_lies_and_remembered(home, clock, tmp_path):
    path = tmp_path / "notes ?#%" / "french.yml"
    path.parent.mkdir()
    path.write_text("chien: dog\n")
    with Collection(home, clock) as collection:
        assert sit(collection, str(path)) == ["chien"]
        assert names(collection, path.parent) == ["french"]
    with Collection(home, clock) as collection:
        assert [(card.deck, card.state.reviews) for card in collection.cards()] == [("french", 1)]
    assert path.read_text() == "chien: dog\n"


def test_hidden_decks_are_left_out_unless_named(collection, decks):
    collection.library.refresh()
    collection.library.set_hidden("ml", True)
    assert names(collection) == ["stats/week1", "stats/week10"]
    assert names(collection, "trees") == ["ml/01-trees"]
    collection.library.set_hidden("ml/02-nets", False)
    assert names(collection) == ["ml/02-nets", "stats/week1", "stats/week10"]


def test_a_new_settings_file_holds_the_defaults_and_keeps_comments(collection):
    assert collection.settings == Settings()
    path = collection.home.settings_file
    path.write_text("# mine\nnew_cards_per_day = 5  # few\n")
    collection.change_settings(theme="nord")
    assert path.read_text() == '# mine\nnew_cards_per_day = 5  # few\ntheme = "nord"\n'


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("new_card_per_day = 5", 'Did you mean "new_cards_per_day"'),
        ('new_cards_per_day = "many"', "new_cards_per_day: .* The default is 20"),
        ("day_starts_at_hour = 25", "day_starts_at_hour"),
        ("scheduler = fsrs", "scheduler = fsrs"),
    ],
)
def test_a_mistake_in_the_settings_names_its_key(collection, home, line, message):
    collection.home.settings_file.write_text(line)
    with pytest.raises(UserError, match=message):
        Collection(home)


def test_changed_numbers_apply_to_past_reviews(collection, write_deck):
    write_deck("d", flashcards(1))
    sit(collection)
    collection.change_settings(first_interval_days=3)
    assert collection.cards()[0].state.interval_days == 3
