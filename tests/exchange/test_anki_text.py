import pytest

from swotup.cardtext.spans import spans
from swotup.deckfile.read import read_text
from swotup.display.text.render import render_line
from swotup.exchange.html.from_html import card_text
from swotup.services.transfer.importer import import_file
from tests.exchange.anki_oracle import seen_here, seen_in_anki

TEX = r"{\displaystyle \pi r^{2}}"
MATHML = f'<math><mi>π</mi><annotation encoding="application/x-tex">{TEX}</annotation></math>'
PICTURE = f'<img alt="{TEX}" src="https://example.org/1">'
HIDDEN = f'<span style="display: none">{MATHML}</span>'


@pytest.mark.parametrize(
    "formula",
    [
        f'<span class="mwe-math-element">{HIDDEN}{PICTURE}</span>',
        f'<span class="katex"><span>{MATHML}</span><span aria-hidden="true">πr2</span></span>',
        HIDDEN + PICTURE,
        PICTURE,
        r'<img class="latex" alt="$\pi r^{2}$" src="a.png">',
    ],
)
@pytest.mark.parametrize("keep_hidden", [True, False])
def test_a_pasted_formula_comes_once_from_its_latex(formula, keep_hidden):
    text = card_text(f"Is {formula} or {formula}?", lambda *_: "picture", keep_hidden=keep_hidden)
    assert text == r"Is $\pi r^{2}$ or $\pi r^{2}$?"


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("a.csv", "Front,Back\nArea,[$]\\pi r^2[/$]\nCode,`[$]x[/$]`"),
        ("a.txt", "#separator:tab\n#html:false\nArea\t[$]\\pi r^2[/$]"),
        ("a.tsv", "Area\t<$>\\pi r^2</$>\nPeru\tLima"),
        ("b.tsv", "Area\t<$>\\pi r^2</$>\nPeru\t<b>Lima</b>"),
        ("a.yaml", "- question: Area\n  answer: '[latex]$\\pi r^2$[/latex]'"),
    ],
)
def test_tagged_math_is_converted_in_any_text_file(bring, collection, file, content):
    bring(content, file)
    first, *others = (card.answer for card in collection.cards())
    assert first == r"$\pi r^2$"
    assert set(others) <= {"`[$]x[/$]`", "Lima", "**Lima**"}


@pytest.mark.parametrize("tag", ["s", "del", "strike", 'span style="text-decoration:line-through"'])
def test_struck_words_are_drawn_struck(tag):
    drawn = render_line(card_text(f"a <{tag}>b c </{tag.split()[0]}>d ~~e~~", lambda *_: ""))
    assert drawn.plain == "a b c d ~~e~~"
    assert [drawn.plain[s.start : s.end] for s in drawn.spans if s.style == "strike"] == ["b c"]


def test_odd_gaps_leave_the_good_ones_hidden(anki, live):
    anki.add("Cloze", "{{c0::zero::hint}} and {{c1::one}}", tags=["a,b"])
    anki.add("Cloze", "{{c1::two}} and {{c2::}} {{c0,3::three}}")

    report = import_file(live, anki.export())

    theirs = [seen_in_anki(card.question()) for card in anki.cards() if card.ord != 1]
    assert [seen_here(card.question) for card in live.cards()] == theirs
    assert "c2" in report.left_out[0]
    assert read_text((live.home.decks / "Stats.yaml").read_text()).entries[0].note.tags == ("a,b",)


def test_odd_gaps_in_ankis_text_export_leave_the_good_ones_hidden(bring, collection):
    bring("#separator:tab\n#html:true\n{{c0::Lima}} is in {{c1::Peru}} {{c2::}}\t\n")
    assert [card.note.text for card in collection.cards()] == ["Lima is in {{c1::Peru}}"]


def test_a_comma_stays_in_a_tag_of_ankis_text_export(bring, collection):
    bring("#separator:tab\n#tags column:3\nq\ta\ta,b c", "a.txt")
    assert collection.cards()[0].note.tags == ("a,b", "c")


def test_other_fields_do_not_pose_as_an_empty_back(anki, live):
    anki.note_type("Land", ["Land", "Capital", "Sea"], ("Sea of {{Land}}?", "{{Sea}}"))
    anki.add("Land", "Austria", "Vienna")

    report = import_file(live, anki.export())

    [card] = live.cards()
    assert ("empty" in card.answer, card.note.explanation) == (True, "Capital: Vienna")
    assert "no answer" in report.remarks[0]


@pytest.mark.parametrize(
    ("written", "same"),
    [
        (r"$n \choose 2$", r"$\binom{n}{2}$"),
        (r"${a+1 \over 2}b$", r"$\frac{a+1}{2}b$"),
        (r"$ \alpha + \beta $ and $ x $", r"$\alpha + \beta$ and $x$"),
    ],
)
def test_plain_tex_is_drawn_as_latex_is(written, same):
    assert render_line(written).plain == render_line(same).plain


@pytest.mark.parametrize("text", ["5 $ à 6 $", "$ 5 a $ 6", "$ ls $ cd", "$x + $y", "$ or $"])
def test_spaced_dollars_in_prices_and_commands_are_no_math(text):
    assert spans(text) == []


@pytest.mark.parametrize("typo", ["{{c1:a}}", "{{c1;;a}}", "{c1::a}", "{{c::a}}", "{{1::a}}"])
def test_a_mistyped_gap_beside_a_good_one_earns_a_warning(typo):
    [problem] = read_text(f"- cloze: 'A {typo} and {{{{c2, 3::gap}}}}'").problems
    assert problem.warning and typo in problem.message
