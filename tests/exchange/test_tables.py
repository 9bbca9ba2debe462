import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swotup.errors import UserError
from swotup.exchange.result import TableOptions
from swotup.exchange.tables.read import read_table

CARDS = [("odds", "3:1"), ("mean", "2")]


def read(text, **options):
    return read_table(text, TableOptions(**options), lambda path: None, lambda done, total: None)


def sides(text, **options):
    return [(entry.note.question, entry.note.answer) for entry in read(text, **options).entries]


@pytest.mark.parametrize(
    "text",
    [
        "odds,3:1\nmean,2",
        "odds;3:1\nmean;2\n",
        "odds\t3:1\n\n\t\nmean\t2",
        "odds | 3:1\nmean | 2",
        "odds---3:1\nmean---2",
        "odds - 3:1\nmean - 2",
        "odds: 3:1\nmean: 2",
        "odds, 3:1\nmean, 2",
        '"odds", "3:1"\n"mean", "2"',
        "odds,3:1;mean,2;",
        "odds,3:1,,\n,,,\nmean,2,,",
        "Question,Answer\nodds,3:1\nmean,2",
        " BACK ;Front\n3:1;odds\n2;mean",
        "My cards\nExported today,by me\n\nTerm,Definition\nodds,3:1\nmean,2",
        "English,Spanish\nodds,3:1\nmean,2",
        "Frage;Antwort\nodds;3:1\nmean;2",
        "id,made,Level,Question Text,Correct Answer\n1,x,2,odds,3:1\n2,y,1,mean,2",
        "#separator:tab\nodds;3:1\nmean;2",
        "Question,Answer\nodds,3:1\nQuestion,Answer\nmean,2",
        "kanji,kana,english\nodds,x,3:1\nmean,y,2",
        "sep=;\nodds;3:1\nmean;2",
        "#separator:Pipe\n#html:false\n#columns:Back|Front\n3:1|odds\n2|mean",
        "#separator:comma,\n#tags column:1,\nt,odds,3:1\nt,mean,2",
    ],
)
def test_every_usual_layout_gives_the_same_cards(text):
    assert sides(text) == CARDS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_encodings_and_line_ends(bring, pairs, encoding, newline):
    text = "#separator:semicolon\nMAE;erreur absolue moyenne, à ne pas confondre avec l'écart type"
    report = bring(text.replace("\n", newline).encode(encoding))

    assert pairs() == [("MAE", text.partition(";")[2])]
    assert bool(report.remarks) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("pi;3,14\ne;2,72", [("pi", "3,14"), ("e", "2,72")]),
        ("a,x; y\nb,z; w", [("a", "x; y"), ("b", "z; w")]),
        ("a - x, y\nb - z - w, v", [("a", "x, y"), ("b", "z - w, v")]),
        ("a,x, y\nb,z, w, v", [("a", "x, y"), ("b", "z, w, v")]),
        ("a,1\nb,2\nc,3,4", [("a", "1"), ("b", "2"), ("c", "3,4")]),
        ('a,"x\ny, ""z"""\nb,2', [("a", 'x\ny, "z"'), ("b", "2")]),
        ('"Hi" he said\t1\n"open\t2\nc\t3', [('"Hi" he said', "1"), ('"open', "2"), ("c", "3")]),
        ("#include\ta directive\n#1\tfirst", [("#include", "a directive"), ("#1", "first")]),
        (
            "dog,Hund\nword,Wort\nback,zurück",
            [("dog", "Hund"), ("word", "Wort"), ("back", "zurück")],
        ),
        ("term,a word\nb,2", [("term", "a word"), ("b", "2")]),
        ("a,$x^2$<br>**y**", [("a", "$x^2$\n**y**")]),
        ("1,a,x\n2,b,y\n3,c,z", [("a", "x"), ("b", "y"), ("c", "z")]),
        ("a\tx<br>y &amp; z\nList<int>\t<b>w</b>", [("a", "x\ny & z"), ("List<int>", "**w**")]),
        (
            "What is <br>?,a break\n<p>,<p>a</p>",
            [("What is <br>?", "a break"), ("<p>", "<p>a</p>")],
        ),
    ],
)
def test_punctuation_stays_in_its_cell(text, expected):
    assert sides(text) == expected


def test_rows_that_make_no_card_are_reported_with_their_lines():
    imported = read('Title\nq,a\n"two\nlines",x\nlonely\n,orphan\nlast,' + "y" * 60_000 + "\nz,1")

    assert len(imported.entries) == 2
    assert [line.partition(",")[0] for line in imported.left_out] == [
        f"Line {number}" for number in (1, 5, 6, 7)
    ]
    assert "no answer" in imported.left_out[1]


def test_a_toss_up_between_separators_names_the_option():
    with pytest.raises(UserError, match="--separator"):
        read("a,b;c\nd,e;f")
    assert sides("a,b;c\nd,e;f", separator=";") == [("a,b", "c"), ("d,e", "f")]


def test_a_guess_at_the_columns_names_the_option():
    text = "Kana,Romaji,Sense\nねこ,neko,cat"
    assert "--columns" in read(text).remarks[0]
    assert sides(text, columns="sense,Kana") == [("cat", "ねこ")]
    assert sides(text, columns="3,2")[-1] == ("cat", "neko")
    with pytest.raises(UserError, match='no column "Kanji"'):
        read(text, columns="Kanji,Sense")


def test_free_separators_between_cells_and_rows():
    text = "a>>x\ny\n\nb>>z"
    assert sides(text, separator=">>", row_separator=r"\n\n") == [("a", "x\ny"), ("b", "z")]


def test_named_columns_fill_the_other_parts_of_a_card():
    [entry] = read("Deck,Front,Back,Tags,Hint,Notes\nA::B,q1,a1,x y,h,n").entries
    note = entry.note
    assert (entry.deck, note.tags, note.hint, note.explanation) == (
        ("A", "B"),
        ("x", "y"),
        "h",
        "n",
    )


@pytest.mark.parametrize("answer", ["B", "2", "mean", "Option B"])
def test_a_table_of_choices(answer):
    [entry] = read(f"Question,A,B,C,Answer\nWhich?,mode,mean,median,{answer}").entries
    assert (entry.note.choices, entry.note.answers) == (("mode", "mean", "median"), ("mean",))


@pytest.mark.parametrize("header", ["Key,Sentence,Gloss", "id,Word,Example", "#columns:k,s,t"])
def test_gaps_are_found_in_any_column(header):
    entries = read(f"{header}\nk7,{{{{c1::Ich}}}} bin,I am\nk9,{{{{c1::Du}}}} bist,You are").entries
    assert [entry.note.text for entry in entries] == ["{{c1::Ich}} bin", "{{c1::Du}} bist"]


def test_ankis_comments_are_no_cards_and_end_no_header():
    text = '# mine\n#separator:comma\n# "a, b\n#tags column:3\n"#1",x,t\n# c, d\ny,"z\n# w"\n#if,a'
    imported = read(text)
    assert sides(text) == [("#1", "x"), ("y", "z\n# w")]
    assert imported.entries[0].note.tags == ("t",)
    assert [line[:6] for line in imported.left_out] == ["Line 9"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"To be\tsein\nor not"\tnicht', [('"To be', "sein"), ('or not"', "nicht")]),
        ('a\t"x\nb\ty"\nc\tz', [("a", '"x'), ("b", 'y"'), ("c", "z")]),
        ('a\t"x\ny"\nc\tz', [("a", "x\ny"), ("c", "z")]),
        ("a\tx; y;b; c\tz;w;", [("a", "x; y"), ("b; c", "z;w")]),
        ("a\tx\ny;b\tz;", [("a", "x\ny"), ("b", "z")]),
        ("a\tx = 1;\nb\ty = 2;", [("a", "x = 1;"), ("b", "y = 2;")]),
    ],
)
def test_quizlets_quotes_and_semicolons_join_no_rows(text, expected):
    assert sides(text) == expected


@pytest.mark.parametrize("first", ["verb", "Infinitiv", "Lemma"])
def test_a_table_of_forms_gives_a_card_a_word(first):
    assert sides(f"{first},ich,du,er\nsein,bin,bist,ist\nregnen,,,regnet") == [
        ("sein", "ich: bin\ndu: bist\ner: ist"),
        ("regnen", "er: regnet"),
    ]


def test_gaps_make_a_cloze():
    first, second = read("{{c1::a}} b\tmore\n{{c1::c}} d").entries
    assert (first.note.text, first.note.explanation, second.note.kind) == (
        "{{c1::a}} b",
        "more",
        "cloze",
    )


def test_a_second_import_adds_only_new_rows_and_keeps_edits(bring, pairs, home):
    bring("odds,3:1\nmean,2\nmode,5")
    path = home / "decks" / "cards.yaml"
    edited = path.read_text().replace("3:1", "three to one  # mine").replace("mean", "Rewritten")
    path.write_text(edited)

    report = bring("odds,3:1\nmean,2\nmode,5\nmedian,4")

    assert (report.cards, report.already) == (1, 3)
    assert path.read_text().startswith(edited)
    assert pairs() == [("odds", "three to one"), ("Rewritten", "2"), ("mode", "5"), ("median", "4")]


def test_a_renamed_deck_is_not_imported_again(bring, pairs, home):
    bring("odds,3:1\nmean,2")
    (home / "decks" / "cards.yaml").rename(home / "decks" / "stats.yaml")

    assert bring("odds,3:1\nmean,2").cards == 0
    assert pairs() == CARDS


CELL = st.text('ab ,;\t"\n|:', min_size=1, max_size=8).map(str.strip).filter(bool)


@given(st.lists(st.tuples(CELL, CELL), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_what_a_csv_writer_writes_is_read_back(rows, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator="\n").writerows([("front", "back"), *rows])
    assert sides(file.getvalue()) == rows
