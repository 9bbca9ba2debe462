DECK = "type_in: true\nyou speak: tu parles\n"


def test_a_right_second_try_suggests_hard(write_deck, cli):
    write_deck("fr", DECK)
    shown = cli("study", "fr", input="tu parle\ntu parles\n").stdout
    assert "Check the endings" in shown
    assert "Enter for Hard" in shown


def test_a_mock_exam_puts_a_near_miss_to_the_student(write_deck, cli):
    write_deck("fr", DECK)
    shown = cli("quiz", "fr", input="tu parle\ny\n").stdout
    assert "A near miss. You wrote: tu parle" in shown
    assert "Score: 1 of 1" in shown
