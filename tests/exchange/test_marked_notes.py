from contextlib import ExitStack
from datetime import date
from random import Random

import pytest

from swotup.errors import UserError
from swotup.exchange.formats import read_source
from swotup.exchange.result import TableOptions
from swotup.exchange.source import Calendar, ImportSource
from swotup.model.notes import Lesson
from swotup.services.review.media import media_files
from swotup.services.transfer.importer import import_file

LECTURE = """# Lecture 4: The cell

## Organelles
- **Mitochondria**: produce ATP.
- **Ribosome** - site of protein synthesis
- The ==Golgi apparatus== packages proteins.

### What does the lysosome do?
It digests macromolecules.

| Organelle | Function |
|---|---|
| Nucleus | Holds DNA |
| Smooth ER | Lipid synthesis |

Peroxisome >> breaks down fatty acids
"""

NO_CARDS = [
    "In C++ write std::vector for a list.",
    "Use Foo::bar to do it.",
    "We call dplyr::filter here",
    "author:: A. Student\nmood:: tired",
    "cat a >> log.txt",
    "when n >> k the bound holds",
    "Settings >> Display >> Colours",
    "if a==b and c==d then x == y",
    "The address ::1 is loopback",
    "f :: Int -> Int",
    "See http://a.example/?==y==, `a::b` and $a >> b$.",
    "Code:\n\n    dog::perro",
    "```\ndog::perro\n\nWhy\n?\n==because==\n## Why?\n```",
    "$$\na ==b== c\n$$",
    "%%\ndog::perro\n%%",
    "<!--\ndog::perro\n-->",
    "- **Date**: 3 March\n- **Bold** words start this",
    "| Pros | Cons |\n|--|--|\n| fast | dear |",
    "| a | b | c |\n|--|--|--|\n| 1 | 2 | 3 |",
]

CARDS = {
    "Unit of force::newton": [("Unit of force", "newton")],
    "- perro:::dog ^a1b2c3": [("perro", "dog"), ("dog", "perro")],
    "What is std::map?::A tree": [("What is std::map?", "A tree")],
    "Vitamin C >> ascorbic acid": [("Vitamin C", "ascorbic acid")],
    "A mole\nis what?\n?\n- an amount\n- a unit": [("A mole\nis what?", "- an amount\n- a unit")],
    "cation\n\n??\n\nplus": [("cation", "plus"), ("plus", "cation")],
    "A ==[[Cell|cell]]== lives[^1].": [("A [...] lives.", "cell")],
    "C: A [gene] codes; see [[DNA]][^2].": [("A [...] codes; see DNA.", "gene")],
    "- Charge? #card\n  id:: 64a1\n\t- The coulomb": [("Charge?", "The coulomb")],
    "- c is {{cloze $10^{8}$}} m/s #card": [("c is [...] m/s", "$10^{8}$")],
    "- Q: Bulleted?\n  A: Yes\n- prose": [("Bulleted?", "Yes")],
    "Q: Add?\nA:\n```{r}\nx <- 1\nx\n```": [("Add?", "```r\nx <- 1\nx\n```")],
    'Q: Loop?\nA:\n```py title="a.py"\na\nb\n```': [("Loop?", "```py\na\nb\n```")],
    "## 1. Which?\nTwo:\n- **a**: b": [("Which?", "Two:\n- **a**: b")],
    "###\xa0Mass? (2 marks)\nInertia.": [("Mass? (2 marks)", "Inertia.")],
    "-\xa0**n_max**\xa0-\xa0most": [("n_max", "most")],
    "> [!question]- pH?\n> Acidity.": [("pH?", "Acidity.")],
    "## Heart\n- **Function:** pumps\n  blood": [("Heart: Function", "pumps\nblood")],
    "Meaning | Term\n--|--\nsize<br>of x | $|x|$": [("$|x|$", "size\nof x")],
}


def test_lecture_notes_give_their_marked_cards_in_order(bring, pairs):
    report = bring(LECTURE, "lecture.md")
    assert (report.left_out, report.remarks) == ([], [])
    assert pairs() == [
        ("Mitochondria", "produce ATP."),
        ("Ribosome", "site of protein synthesis"),
        ("The [...] packages proteins.", "Golgi apparatus"),
        ("What does the lysosome do?", "It digests macromolecules."),
        ("Nucleus", "Holds DNA"),
        ("Smooth ER", "Lipid synthesis"),
        ("Peroxisome", "breaks down fatty acids"),
    ]


@pytest.mark.parametrize("seed", range(5))
def test_each_mark_gives_its_cards_among_any_prose_and_code(bring, pairs, seed):
    blocks = [*CARDS, *NO_CARDS]
    Random(seed).shuffle(blocks)
    bring("# Notes\n\n" + "\n\n---\n\n".join(blocks), "notes.md")
    assert pairs() == [pair for block in blocks for pair in CARDS.get(block, ())]


def test_notes_without_cards_say_how_to_mark_some(bring):
    with pytest.raises(UserError, match="Prose makes no cards"):
        bring("\n\n".join(NO_CARDS), "notes.md")


@pytest.mark.parametrize(("second", "asked"), [("How?", 3), ("History", 1)])
def test_all_headings_of_a_level_ask_where_most_do(bring, second, asked):
    text = f"## Why?\na\n## {second}\nb\n## Define work\nc\n## References\nd"
    assert bring(text, "notes.md").cards == asked


def read_notes(path, text):
    path.write_text(text, "utf-8")
    calendar = Calendar(None, 4)
    return read_source(ImportSource(path, TableOptions(), calendar, path, print, ExitStack()))


def test_prose_is_kept_as_lessons_above_its_cards(tmp_path):
    (tmp_path / "car.png").write_bytes(b"picture")
    first, second = read_notes(
        tmp_path / "week 1.md",
        "About [[Motion|motion]].\n# Force\n$F = ma$ ![[car.png]]\n\nUnit::newton\n"
        "# Work\n- **Joule**: its unit\n# Next\nPower.",
    ).entries
    assert first.lessons == (
        Lesson("week 1", "About motion."),
        Lesson("Force", "$F = ma$ ![](media/car.png)"),
    )
    assert second.lessons == (Lesson("Work", "- **Joule**: its unit"),)
    assert second.lessons_below == (Lesson("Next", "Power."),)


def test_notes_that_are_all_cards_have_no_lessons(tmp_path):
    assert not any(entry.lessons for entry in read_notes(tmp_path / "a.md", LECTURE).entries)


def test_schedules_come_with_their_cards(bring, collection):
    report = bring(
        "perro:::dog\n<!--SR:!2000-01-01,1,250!2027-02-01,12,270-->\n"
        "==a== and ==b== <!--SR:!2027-02-03,4,250!fsrs,2027-02-04T00:00:00.000Z,9,9.1,1-->\n\n"
        "- Charge? #card\n  card-next-schedule:: 2027-01-09T10:00:00.000Z\n\t- coulomb\n\n"
        "own ;; mark <!--SR:!2027-02-01,12,270-->",
        "notes.md",
    )
    days = [date(2027, *day).toordinal() for day in ((2, 1), (2, 3), (2, 4), (1, 9))]
    assert [card.state.due_day for card in collection.cards()] == [None, *days]
    assert "no known mark" in report.left_out[0]


def test_a_picture_is_found_anywhere_in_the_vault_but_the_bin(collection, tmp_path):
    files = {
        ".obsidian/app.json": "{}",
        ".trash/My heart.png": "old",
        "bio/.trash/old.md": "old::card",
        "files/2027/My heart.png": "heart",
        "bio/week 1.md": "Organ?::![[my heart.png|300]]",
    }
    for name, text in files.items():
        (tmp_path / "vault" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "vault" / name).write_text(text)

    assert import_file(collection, tmp_path / "vault" / "bio").left_out == []

    [card] = collection.cards()
    assert [path.read_text() for path in media_files(collection, card)] == ["heart"]


@pytest.mark.parametrize("around", ["{}", "```\n{}\n```", "Here you are:\n\n```\n{}\n```\nMore?"])
@pytest.mark.parametrize(
    "text",
    [
        "cards:\n  - question: dog\n    answer: perro",
        "- {q: dog, a: perro}",
        "question,answer\ndog,perro",
        "dog\tperro",
        "Q: dog\nA: perro",
        "dog::perro",
        "- **dog**: perro",
    ],
)
def test_standard_input_is_read_in_any_format(cli, collection, pairs, around, text):
    assert cli("import", "-", input=around.replace("{}", text)).exit_code == 0
    collection.library.refresh()
    assert pairs() == [("dog", "perro")]


@pytest.mark.parametrize("around", ["{}", "Sure!\n```markdown\n{}\n```"])
def test_a_fence_within_a_piped_card_stays(cli, collection, pairs, around):
    cli("import", "-", input=around.format("Q: Loop?\nA:\n```\na\nb\n```"))
    collection.library.refresh()
    assert pairs() == [("Loop?", "```\na\nb\n```")]


def test_one_piped_deck_does_not_correct_another(cli):
    cli("import", "-", input="Capital of Niger?::Niamey")
    assert cli("import", "-", input="Capital of Nigeria?::Abuja").stdout.startswith("Imported 1")


def test_piped_prose_is_not_split_at_its_commas(cli):
    done = cli("import", "-", input="Sorry, I could not open it.\nTry again, please.")
    assert "Prose makes no cards" in done.stderr


def test_several_fenced_blocks_are_refused(cli):
    done = cli("import", "-", input="```csv\na,b\n```\nAnd:\n```csv\nc,d\n```")
    assert "several fenced blocks" in done.stderr
