import pytest

from swotup.services.review.media import media_files
from swotup.services.transfer.importer import import_file


@pytest.mark.parametrize(
    "text",
    [
        "---\ncourse: s1\n---\nQ: IQR?\nA: Q3 minus Q1",
        "```inline```\nQ: IQR?\nA: Q3 minus Q1\n",
        "# Notes\n\n**Q:** IQR?\n\n**A:**\nQ3 minus Q1\n\n<!-- later -->\n\n## More\nprose",
        "---\nQ: IQR?\nA: Q3 minus Q1\n---\n",
        "```\nQuestion: IQR?\nAnswer: Q3 minus Q1",
    ],
)
def test_the_card_is_found_among_other_notes(bring, pairs, text):
    bring(text, "notes.md")
    assert pairs() == [("IQR?", "Q3 minus Q1")]


def test_code_in_an_answer_starts_no_card(bring, pairs):
    answer = "```yaml\nQ: inner\n\n# comment\n---\n```\nC:\\Users"
    bring(f"Q: Outer?\nA: {answer}", "notes.txt")
    assert pairs() == [("Outer?", answer)]


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("$E[X]$ is the [mean]", ["mean"]),
        ("F1 blends [precision] and [recall]", ["precision", "recall"]),
        ("Call [`np::dot`] on [`d = {1: {2: 3}}`]", ["`np::dot`", "`d = {1: {2: 3}}`"]),
        ("`a[0]` is [a[0]], see [docs](https://example.org) ![x](x.png)", ["a[0]"]),
        ("C++ has [std::vector] and [{1, {2}}]", ["std:\u2060:vector", "{1, {2}}"]),
        (r"\[1\] is [one]", ["one"]),
    ],
)
def test_square_brackets_are_gaps(bring, pairs, text, hidden):
    bring(f"C: {text}", "notes.md")
    assert [answer for _, answer in pairs()] == hidden


def test_the_gaps_of_one_note_are_not_shown_on_one_day(bring, collection):
    bring("C: F1 blends [precision] and [recall]", "notes.md")
    session = collection.study()
    session.next()
    session.reveal()
    session.grade(3)
    assert session.next() is None


def test_what_makes_no_card_is_reported(bring):
    report = bring("prose\n\nA: stray\n\nQ: open\n\nQ: fine\nA: yes\n\nC: no gap", "notes.md")
    assert report.cards == 1
    assert [line.partition(",")[0] for line in report.left_out] == [
        f"Line {number}" for number in (3, 5, 10)
    ]


def test_a_folder_gives_a_deck_a_file_with_its_pictures(collection, tmp_path):
    folder = tmp_path / "Cards"
    (folder / "ml").mkdir(parents=True)
    (folder / "roc.png").write_bytes(b"picture")
    (tmp_path / "private.png").write_bytes(b"secret")
    (folder / "ml" / "curves.md").write_text("Q: ![](@/roc.png)\nA: ![](../../private.png)")
    (folder / "README.md").write_text("About these")

    report = import_file(collection, folder)

    [card] = collection.cards()
    assert card.deck == "Cards/ml/curves"
    assert [path.read_bytes() for path in media_files(collection, card)] == [b"picture"]
    assert (report.media, len(report.left_out)) == (1, 2)


def test_a_yaml_deck_keeps_its_comments(bring, home):
    text = "# Verbs\nbajar: to descend\n"
    bring(text, "spanish.yml")
    assert bring(text + "borrar: to erase\n", "spanish.yml").cards == 1
    assert (home / "decks" / "spanish.yaml").read_text() == text + "borrar: to erase\n"


def test_a_written_id_means_nothing_in_another_deck(bring, pairs):
    bring("- {question: mean, answer: average, id: one}", "stats.yaml")
    bring("- {question: perro, answer: dog, id: one}", "words.yaml")
    assert pairs() == [("mean", "average"), ("perro", "dog")]
