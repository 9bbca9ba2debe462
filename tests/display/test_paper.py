import pytest
from bs4 import BeautifulSoup
from PIL import Image

DECK = r"""
- lesson: Waves
  text: They travel.
- question: 'Sketch $\frac{1}{x}$ <script>a</script> $\text{<img src=x>}$ $\href{http://a}{b}$'
  answer: SECRET hyperbola
  plot: {x: [-2, 2], curves: {'<b>': 1/x}}
- question: 'Name it. ![a cell](cell.png) ![](http://localhost/x.png) ![](../outside.png)'
  typed: SECRET cell
- question: A wave.
  parts:
    - {question: Speed?, number: 340, marks: 2}
    - {question: 'Solve $$\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}$$', typed: SECRET}
"""


@pytest.fixture
def pages(cli, write_deck, tmp_path):
    deck = write_deck("waves", DECK)
    for path in (deck.with_name("cell.png"), deck.parent.with_name("outside.png")):
        Image.new("RGB", (8, 8), "red").save(path)
    assert cli("quiz", "--paper", tmp_path / "exam.html").exit_code == 0
    texts = [(tmp_path / name).read_text() for name in ("exam.html", "exam-key.html")]
    return [BeautifulSoup(text, "html.parser") for text in texts]


def test_the_paper_has_marks_math_and_room_and_the_answers_are_in_the_key(pages):
    paper, key = pages
    assert "3 questions, 5 marks" in paper.text and "[2 marks]" in paper.text
    assert paper.select(".name .line") and len(paper.select("section .line")) >= 8
    assert paper.find("mfrac") and len(paper.find_all("mtr")) == 2
    assert "SECRET" not in paper.text and key.text.count("SECRET") == 3
    assert paper.find("svg") and not paper.find("polyline")
    assert len(key.select("svg svg polyline")) == 2  # The two branches of 1/x.
    assert "Lesson: Waves" in key.text


def test_card_text_stays_text_and_nothing_is_fetched(pages):
    for page in pages:
        assert "<script>a</script>" in page.text
        assert not page.select("script, [href], link, svg b")
        assert [image["src"][:22] for image in page.select("[src]")] == ["data:image/png;base64,"]


@pytest.mark.parametrize("name", ["paper.pdf", "paper.docx", "paper"])
def test_a_format_that_is_not_written_is_refused(cli, write_deck, tmp_path, name):
    write_deck("d", "a: b")
    result = cli("quiz", "--paper", tmp_path / name)
    assert result.exit_code == 1 and ".html" in result.stderr
    assert not (tmp_path / name).exists()


def test_a_foreign_file_in_the_keys_place_stops_both(cli, write_deck, tmp_path):
    write_deck("d", "a: b")
    (tmp_path / "exam-key.html").write_text("mine")
    assert cli("quiz", "--paper", tmp_path / "exam.html").exit_code == 1
    assert [path.read_text() for path in tmp_path.glob("*.html")] == ["mine"]


def test_the_result_leads_from_a_miss_to_its_lesson(cli, write_deck):
    write_deck("waves", "- {lesson: Waves, text: They travel.}\n- {q: Speed?, number: 340}")
    assert 'Its lesson: "Waves"' in cli("quiz", input="1\n").stdout
    assert "Its lesson" not in cli("quiz", input="340\n").stdout
