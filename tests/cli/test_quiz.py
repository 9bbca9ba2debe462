import pytest
from markdown_it import MarkdownIt

SAME_ANSWER = "".join(f"- {{q: Form {n} of three quarters?, number: 0.75}}\n" for n in range(3))


@pytest.fixture
def deck(write_deck):
    return write_deck("d", SAME_ANSWER)


def test_one_line_a_question_and_no_feedback_until_the_end(cli, deck):
    result = cli("quiz", input="3/4\nlots\n0.5\n")
    during, _, after = result.stdout.partition("Question 1, from d")
    assert "That cannot be read." in during
    assert not any(word in during for word in ("Correct", "Wrong", "0.75\n"))
    assert "Score: 1 of 3 (33%)" in after
    assert "1 of 3 (33%)" in cli("quiz", "--list").stdout
    assert "You gave: lots" in cli("quiz", "--open", 1).stdout
    assert "2 cards" in cli("quiz", "--drill", input="0.75\n\n" * 2).stdout


def test_the_end_of_input_saves_and_the_same_command_resumes(cli, deck):
    assert cli("quiz", "d", "--count", 5, input="0.5\n:back\n0.75\n").exit_code == 0
    assert "Question 1 of 2" in cli("quiz", "d", "--count", 2).stdout
    assert "Question 1 of 3" in cli("quiz", "--fresh").stdout
    resumed = cli("quiz", "d", "--count", 5, input="0.75\n\n")
    assert "Question 1 of" not in resumed.stdout
    assert "Score: 2 of 3" in resumed.stdout


def test_written_answers_are_marked_by_the_student_at_the_end(cli, write_deck):
    write_deck("d", "IQR: The middle half\nMAE: Mean absolute error\n")
    result = cli("quiz", input="first\nsecond\nwhat\ny\nn\n")
    assert "You wrote: first" in result.stdout
    assert "Score: 1 of 2" in result.stdout


def test_the_paper_has_the_questions_then_the_key_and_nothing_typed_vanishes(
    cli, write_deck, tmp_path
):
    write_deck(
        "d",
        r"""
        - q: Is `a|b` a List<int>, __init__ or 2*3*4 <script>, at $5 or $6?
          choices: [a *real* one, '$\frac{1}{2}$']
          answer: a *real* one
          explanation: |
            # of rows

            | a | b |
            |---|---|
            | 1 | 2 |
        """,
    )
    path = tmp_path / "exam.md"
    assert cli("quiz", "--paper", path).exit_code == 0
    html = MarkdownIt().enable("table").render(path.read_text(encoding="utf-8"))
    exam, key = html.split("Answer key")
    assert "<code>a|b</code> a List&lt;int&gt;, __init__ or 2*3*4 &lt;script&gt;, at $5" in exam
    assert r"<li>$\frac{1}{2}$</li>" in exam
    for expected in ("a <em>real</em> one", "<p># of rows</p>", "<td>2</td>"):
        assert expected in key
    assert cli("quiz", "--list").stdout == ""


def test_the_paper_never_overwrites_a_deck(cli, deck):
    assert cli("quiz", "--paper", deck).exit_code == 1
    assert deck.read_text() == SAME_ANSWER
