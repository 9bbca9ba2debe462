"""Moodle XML: a `<quiz>` of questions, with their pictures inside."""

import mimetypes
import re
from urllib.parse import unquote
from xml.etree.ElementTree import Element, TreeBuilder

from msgspec.structs import replace

from swotup.errors import UserError
from swotup.exchange.media_collector import MediaCollector, folder_finder
from swotup.exchange.moodle import questions
from swotup.exchange.moodle.questions import MoodleAnswer
from swotup.exchange.result import ImportData, ImportedNote, check_count, check_length, omission
from swotup.exchange.safe_xml import xml_events
from swotup.exchange.source import ImportSource
from swotup.model.notes import AnyNote, Cloze, Order

SUFFIXES = (".xml",)

_START = re.compile(r"\s*+(?:<\?[^>]*+>\s*+|<!--.*?-->\s*+)*+<(?:!DOCTYPE )?quiz\b", re.DOTALL)
_FILE_LINK = re.compile(r"@@PLUGINFILE@@/([^\"'<>?]+)(?:\?[^\"'<>]*)?")
_SLOT = re.compile(r"\[\[([0-9]{1,3})\]\]")
_MAX_DEPTH = 100
_MAX_LINKED_CHARACTERS = 10**7


def recognises(source: ImportSource) -> bool:
    """Returns whether the file is XML with `<quiz>` at its root."""
    is_markup = source.head.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")
    return is_markup and bool(_START.match(source.text))


def read(source: ImportSource) -> ImportData:
    """Reads each question as a note, or names it as left out."""
    imported = ImportData()
    collector = MediaCollector(imported, folder_finder(source.path.parent))
    category: list[str] = []
    number = 0
    for element in _tree(source.text.lstrip()).findall("question"):
        if element.get("type") == "category":
            category = questions.category_tags(_raw(element.find("category")))
            continue
        number += 1
        try:
            imported.entries.append(_Question(element, collector).entry(category))
        except UserError as error:
            name = _raw(element.find("name")) or _raw(element.find("questiontext"))
            imported.left_out.append(omission(f"Question {number}", name, error))
    return imported


def _tree(text: str) -> Element:
    check_count(text.count("<") // 2, "XML elements")
    builder, open_tags = TreeBuilder(), list[str]()
    chunks = (text[start : start + (1 << 20)] for start in range(0, len(text), 1 << 20))
    for name, attributes, data in xml_events(chunks):
        if name == "/":
            builder.end(open_tags.pop())
        elif not name:
            builder.data(data)
        elif len(open_tags) < _MAX_DEPTH:
            open_tags.append(name)
            builder.start(name, attributes)
        else:
            raise UserError(f"its XML nests more than {_MAX_DEPTH} deep.")
    return builder.close()


def _raw(element: Element | None) -> str:
    """Returns what stands in an element's `<text>`, or else in the element itself."""
    if element is None:
        return ""
    text = element.find("text")
    return (element.text or "" if text is None else "".join(text.itertext())).strip()


class _Question:
    def __init__(self, element: Element, collector: MediaCollector) -> None:
        self._element, self._collector = element, collector
        self._stem = element.find("questiontext")
        self._form = "html" if self._stem is None else self._stem.get("format", "moodle")

    def entry(self, category: list[str]) -> ImportedNote:
        element = self._element
        tags = [*category, *map(_raw, element.findall("tags/tag"))]
        hint = "\n".join(filter(None, map(self._text, element.findall("hint"))))
        return questions.entry(
            self._note(), self._text(element.find("generalfeedback")), tags, hint
        )

    def _note(self) -> AnyNote:
        element = self._element
        match kind := element.get("type", ""):
            case "multichoice" | "multichoiceset" | "oumultiresponse" | "truefalse":
                single = kind in ("multichoice", "truefalse")
                several = not single or self._setting("single") in ("false", "0")
                answers = self._answers(shown=True)
                if kind == "truefalse":
                    answers = [one._replace(text=one.text.capitalize()) for one in answers]
                return questions.choice(self._asked(), answers, several=several)
            case "shortanswer":
                case = self._setting("usecase") in ("1", "true")
                return questions.typed(self._asked(), self._answers(), case=case)
            case "numerical":
                return self._number()
            case "matching" | "match" | "ddmatch":
                pairs = [
                    (self._text(pair), self._text(pair.find("answer"), "moodle"))
                    for pair in element.findall("subquestion")
                ]
                return questions.matching(self._asked(), pairs)
            case "ordering":
                items = map(self._text, element.findall("answer"))
                return Order(question=self._asked(), items=tuple(items))
            case "cloze" | "multianswer":
                return questions.embedded(_raw(self._stem), self._in_stem)
            case "gapselect" | "ddwtos":
                return self._missing_words()
        raise UserError(f'swotup cannot ask a question of the type "{kind[:40]}"')

    def _setting(self, path: str) -> str:
        return _raw(self._element.find(path)).lower()

    def _asked(self) -> str:
        text = self._text(self._stem)
        # Before Moodle 2, a question's picture stood beside its text.
        if data := self._element.findtext("image_base64", "").strip():
            text += "\n\n" + self._collector.link(_data_url(self._setting("image"), data))
        return text

    def _answers(self, *, shown: bool = False) -> list[MoodleAnswer]:
        answers = []
        for answer in self._element.findall("answer"):
            text = self._text(answer) if shown else _raw(answer)
            if text != "*" and (tolerance := _raw(answer.find("tolerance"))):
                text += f":{tolerance}"
            percent = questions.weighted(f"%{answer.get('fraction', '0')}%", 0)[1]
            answers.append(MoodleAnswer(text, percent, self._text(answer.find("feedback"))))
        return answers

    def _number(self) -> AnyNote:
        note = questions.number(self._asked(), self._answers())
        units = [
            _raw(unit.find("unit_name"))
            for unit in self._element.findall("units/unit")
            if re.fullmatch(r"1(?:\.0*)?", _raw(unit.find("multiplier")))
        ]
        required = self._setting("unitgradingtype") not in ("", "0")
        return replace(note, unit=units[0], unit_required=required) if units else note

    def _missing_words(self) -> Cloze:
        """Returns a cloze in which each gap's hint lists the words that were on offer."""
        words = [
            (self._text(word, "moodle"), word.findtext("group"))
            for word in self._element
            if word.tag in ("selectoption", "dragbox")
        ]
        pieces = _SLOT.split(self._asked())
        check_length(len(pieces) // 2 * sum(len(word) + 3 for word, _ in words))
        for ordinal, place in enumerate(range(1, len(pieces), 2), 1):
            if not 1 <= int(pieces[place]) <= len(words):
                raise UserError(f"its gap [[{pieces[place]}]] names none of its words")
            right, group = words[int(pieces[place]) - 1]
            offered = sorted({word for word, other in words if other == group})
            hint = [" / ".join(offered)] if len(offered) > 1 else []
            pieces[place] = questions.gap(ordinal, right, *hint)
        return Cloze(text="".join(pieces))

    def _in_stem(self, text: str) -> str:
        return self._formatted(text, self._stem, self._form)

    def _text(self, element: Element | None, form: str = "") -> str:
        if element is None:
            return ""
        return self._formatted(_raw(element), element, element.get("format", form or "moodle"))

    def _formatted(self, text: str, holder: Element | None, form: str) -> str:
        """Returns card text, and collects the files of `holder` that it links to."""
        if holder is None or "@@PLUGINFILE@@" not in text:
            return questions.formatted(text, form, self._collector)
        files = {file.get("name", ""): file.text or "" for file in holder.findall("file")}
        size = 0

        def inline(link: re.Match[str]) -> str:
            nonlocal size
            name = unquote(link[1]).rpartition("/")[2]
            size += len(files.get(name, ""))
            if size > _MAX_LINKED_CHARACTERS:
                raise UserError("its pictures are too large")
            return _data_url(name, files[name]) if name in files else link[1]

        # A Markdown link ends at its bracket, and an HTML one at its quote.
        text = re.sub(r"!\[[^\[\]]*\]\((@@PLUGINFILE@@[^()]*)\)", r'<img src="\1">', text)
        return questions.formatted(_FILE_LINK.sub(inline, text), "html", self._collector)


def _data_url(name: str, encoded: str) -> str:
    return f"data:{mimetypes.guess_file_type(name)[0]};base64,{''.join(encoded.split())}"
