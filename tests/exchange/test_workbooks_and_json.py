import io
import json
import zipfile

import pytest

from swotup.errors import UserError

ODF = "urn:oasis:names:tc:opendocument:xmlns"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
FORMATS = {"plain": 0, "percent": 9, "date": 14, "month": 17, "padded": 164}


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def cell(address, value):
    if isinstance(value, str):
        return f'<c r="{address}" t="inlineStr"><is><t>{value}</t></is></c>'
    return f'<c r="{address}" s="{list(FORMATS).index(value[1])}"><v>{value[0]}</v></c>'


def xlsx(**sheets):
    """Returns a workbook. Each sheet maps addresses to text, or to a number and its format."""
    listed = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
    links = "".join(
        f'<Relationship Id="{name}" Type="{RELATIONS}/worksheet" Target="worksheets/{name}.xml"/>'
        for name in sheets
    )
    styles = "".join(f'<xf numFmtId="{number}"/>' for number in FORMATS.values())
    parts = {
        "_rels/.rels": f'<Relationships><Relationship Id="a" Type="{RELATIONS}/officeDocument" '
        'Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f'<workbook xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/styles.xml": '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000"/></numFmts>'
        f"<cellXfs>{styles}</cellXfs></styleSheet>",
    }
    for name, cells in sheets.items():
        row = "".join(map(cell, cells, cells.values(), strict=True))
        parts[f"xl/worksheets/{name}.xml"] = (
            f"<worksheet><sheetData><row>{row}</row></sheetData></worksheet>"
        )
    return zipped(parts)


def ods(value, repeats=1):
    spaces = " ".join(f'xmlns:{name}="{ODF}:{name}:1.0"' for name in ("office", "table", "text"))
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="S"><table:table-row table:number-rows-repeated="{repeats}">'
        '<table:table-cell office:value-type="string"><text:p>Sky?</text:p></table:table-cell>'
        f'<table:table-cell {value}/><table:table-cell table:number-columns-repeated="16000"/>'
        "</table:table-row></table:table></office:spreadsheet></office:body>"
        "</office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<a/>", "content.xml": content})


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        (xlsx(S={"B3": "Sky?", "C3": (1945, "plain")}), "1945"),
        (xlsx(S={"B3": "Sky?", "C3": (0.1 + 0.2, "plain")}), "0.3"),
        (xlsx(S={"B3": "Sky?", "C3": (0.07, "percent")}), "7%"),
        (xlsx(S={"B3": "Sky?", "C3": (16565, "date")}), "1945-05-08"),
        (xlsx(S={"B3": "Sky?", "C3": (16558, "month")}), "May 1945"),
        (xlsx(S={"B3": "Sky?", "C3": (7, "padded")}), "007"),
        (ods('office:value-type="float" office:value="1945"'), "1945"),
        (ods('office:value-type="percentage" office:value="0.75"'), "75%"),
        (ods('office:value-type="date" office:date-value="1945-05-08"'), "1945-05-08"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_cell_reads_as_it_is_shown(bring, pairs, content, shown):
    bring(content, "book")
    assert pairs() == [("Sky?", shown)]


def test_sheets_become_decks_and_one_without_cards_is_named(bring):
    sheets = {"Help": {"A1": "Fill in"}, "Nouns": {"A1": "a", "B1": "b"}, "Empty": {}}
    report = bring(xlsx(**sheets, Verbs={"A1": "c", "B1": "d"}), "french.xlsx")
    assert report.decks == {"french/Nouns": 1, "french/Verbs": 1}
    assert report.left_out == ['Sheet "Help": it holds no cards.']


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (xlsx(S={"A1": "a", "ALL90000": "b"}), "row 90,000, column 1,000"),
        (ods('office:value-type="float" office:value="1"', 10**9), "1,000,000 rows"),
        (ods(f'office:value-type="string" office:string-value="{"a" * 999}"', 10**5), "MB of text"),
        (zipped({"xl/workbook.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}), "entities"),
        (xlsx(S={"A1": "a", "B1": "b"})[:-30], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_huge_or_damaged_workbook_is_refused(bring, content, told):
    with pytest.raises(UserError, match=told):
        bring(content, "book.xlsx")


SKY, SEA = {"question": "sky"}, {"question": "sea"}
WORDS = ["mar", "cielo", "sol"]


@pytest.mark.parametrize(
    "data",
    [
        {"sky": "cielo", "sea": "mar"},
        [["sky", "cielo"], ["sea", "mar"]],
        {"name": "A", "data": [SKY | {"back": "cielo", "hint": None}, SEA | {"back": "mar"}]},
        {"sky": {"meaning": "cielo", "tags": ["a"]}, "sea": {"meaning": "mar"}},
        [SKY | {"options": WORDS, "answer": 1}, SEA | {"options": WORDS[::-1], "answer": 2}],
        [SKY | {"answers": WORDS, "correctIndex": 1}, SEA | {"answers": WORDS, "correctIndex": 0}],
        [
            SKY | {"correct_answer": "cielo", "incorrect_answers": ["x", "y"]},
            {"question": {"text": "sea"}, "correct_answer": "mar", "incorrect_answers": ["x"]},
        ],
        [
            SKY | {"options": {"A": "mar", "B": "cielo"}, "answer": "B"},
            SEA | {"options": {"A": "mar", "B": "cielo"}, "answer": "A"},
        ],
        [
            SKY | {"a": "x", "b": "cielo", "correct": "b"},
            SEA | {"a": "mar", "b": "x", "correct": "a"},
        ],
        [
            SKY | {"choice1": "cielo", "choice2": "x", "answer": 1},
            SEA | {"choice1": "mar", "choice2": "x", "answer": 1},
        ],
        [
            {
                "questionText": word,
                "correct": "Well done",
                "answerOptions": [{"answerText": one, "isCorrect": one == right} for one in WORDS],
            }
            for word, right in (("sky", "cielo"), ("sea", "mar"))
        ],
        {"author": "Me", "words": {"sky": "cielo", "sea": "mar"}},
        [SKY | {"typed": "cielo"}, SEA | {"typed": "mar"}],
    ],
)
@pytest.mark.parametrize("indent", [None, "\t"])
def test_json_in_its_usual_shapes(bring, pairs, data, indent):
    assert bring(json.dumps(data, indent=indent), "cards.json").left_out == []
    assert pairs() == [("sky", "cielo"), ("sea", "mar")]


def test_json_text_is_kept_exactly(bring, pairs):
    text = '$\\beta$ "null": 😀\nu = 1'
    bring(f'{{"q":{json.dumps(text)},"a":1.10}}\n{{"q":"b","a":"c"}}\n', "cards.jsonl")
    assert pairs() == [(text, "1.10"), ("b", "c")]


def test_an_answer_that_may_be_an_option_or_its_place_is_not_guessed(bring):
    with pytest.raises(UserError, match="answerIndex"):
        bring('[{"question": "2 + 2?", "options": ["2", "3", "4"], "answer": 2}]', "quiz.json")


def test_json_of_something_else_is_refused(bring):
    with pytest.raises(UserError, match="no cards"):
        bring('{"name": "app", "version": "1.0", "scripts": {"test": "x"}}', "package.json")


def test_details_beside_nested_cards_are_no_cards(bring, pairs):
    text = "author: Me\nrounds:\n- title: A\n  questions:\n  - {q: a, a: b}\n  - {q: c, slide: d}"
    report = bring(text, "quiz.yaml")
    assert pairs() == [("a", "b")]
    assert ("Line 6" in report.left_out[0], '"author"' in report.remarks[-1]) == (True, True)
