import pytest

from swotup import Collection

TABLES = {"cp1252": ("water boils at", "100°C"), "cp1254": ("light", "ışık")}


@pytest.mark.parametrize("encoding", TABLES)
def test_the_report_shows_guessed_words_as_they_were_read(cli, tmp_path, home, encoding):
    (path := tmp_path / "t.csv").write_bytes(",".join(TABLES[encoding]).encode(encoding))
    report = cli("import", path).stdout
    with Collection(home) as collection:
        [card] = collection.cards("deck:t")
    assert f"which is a guess: {card.note.answer}." in report
    assert "--encoding" in report


@pytest.mark.parametrize("encoding", TABLES)
def test_a_named_encoding_overrules_the_guess(cli, tmp_path, home, encoding):
    (path := tmp_path / "t.csv").write_bytes(",".join(TABLES[encoding]).encode(encoding))
    assert "guess" not in cli("import", path, "--encoding", encoding).stdout
    with Collection(home) as collection:
        [card] = collection.cards("deck:t")
    assert (card.note.question, card.note.answer) == TABLES[encoding]


@pytest.mark.parametrize(
    ("name", "message"),
    [("turkish", "not an encoding"), ("hex", "not an encoding"), ("utf-8", "not utf-8 text")],
)
def test_an_encoding_that_does_not_fit_is_refused(cli, tmp_path, name, message):
    (path := tmp_path / "t.csv").write_bytes(b"caf\xe9,coffee")
    result = cli("import", path, "--encoding", name)
    assert result.exit_code == 1
    assert message in result.stderr
