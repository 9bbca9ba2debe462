"""Makes the questions that are answered in words."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from swotup.cardtext.markdown import is_plain, parser
from swotup.model.notes import AllOf, AnyNote, Cloze, Flashcard, Typed, WordNote
from swotup.questions.markers.lists import ListMarker
from swotup.questions.markers.text import DeckAnswers, Rivals, TextMarker
from swotup.questions.question import InputMode, Marker, Question
lazy from swotup.questions.markers.code import CodeMarker

MAX_TYPE_IN_CHARACTERS = 200
WORD_KINDS = ("typed", "list", "flashcard", "cloze")

_PLAIN_GAP = re.compile(r"\{\{c[0-9]+::([^{}:]+)")
_CODE_SPAN = re.compile(r"`([^`\n]+)`")
_GREEK = (
    "alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau"
    "|phi|chi|psi|omega"
)
# Anything more can be written in too many ways to be compared as text.
_SYMBOL = re.compile(rf"-?(?:[^\W_]|[.^]|\\(?i:{_GREEK}))+")


def make_typed_question(note: Typed, rivals: Rivals) -> Question:
    question = Question(prompt=note.question, answer=note.accepted[0])
    marker = TextMarker(note, DeckAnswers(rivals))
    return _typed(question, note, marker, "Type the answer", note.accepted[:1])


def make_list_question(note: AllOf, rivals: Rivals) -> Question:
    shown = (
        f"- {first}{f' (or {", ".join(more)})' if more else ''}" for first, *more in note.items
    )
    question = Question(prompt=note.question, answer="\n".join(shown))
    marker = ListMarker(_markers(note, note.items, rivals, note.reject))
    request = f"Type all {len(note.items)} in any order, with commas"
    return _typed(question, note, marker, request, [item[0] for item in note.items])


def with_typing(
    question: Question, note: WordNote, answers: Sequence[str], rivals: Rivals
) -> Question:
    """Returns a self-marked question as a typed one, unless its `answers` cannot be typed."""
    texts = [text_to_type(answer) for answer in answers]
    if not all(texts) or len(", ".join(texts)) > MAX_TYPE_IN_CHARACTERS:
        return question
    if len(set(texts)) > 1:
        marker = ListMarker(_markers(note, [(text,) for text in texts], rivals), ordered=True)
        request = f"Type the {len(texts)} gaps in order, with commas"
        return _typed(question, note, marker, request, texts)
    # In code, case and punctuation count.
    if (code := _CODE_SPAN.fullmatch(answers[0].strip())) and not code[1].isalpha():
        return _typed(question, WordNote(), CodeMarker((code[1],)), "Type the code", texts[:1])
    [text_marker] = _markers(note, [(texts[0],)], rivals)
    return _typed(question, note, text_marker, "Type the answer", texts[:1])


def text_to_type(markdown: str) -> str:
    """Returns card text without its markup and media, or "" unless that is one line of words."""
    if is_plain(markdown):
        text = markdown
    else:
        pieces = []
        for block in parser().parse(markdown):
            if block.type not in ("paragraph_open", "inline", "paragraph_close"):
                return ""
            for token in block.children or ():
                if token.type.startswith("math"):
                    if not _SYMBOL.fullmatch(token.content.strip()):
                        return ""
                    pieces.append(token.content.strip().replace("\\", ""))
                elif token.type != "image":
                    pieces.append("\n" if token.type == "softbreak" else token.content)
            pieces.append("\n")
        text = "".join(pieces)
    return "" if "\n" in text.strip() else " ".join(text.split())


def answers_in_words(note: AnyNote) -> Sequence[str]:
    """Returns a note's answers, as rivals for other cards. Parsing each cloze would be too slow."""
    if isinstance(note, Flashcard):
        return (note.answer, note.question) if note.reverse else (note.answer,)
    if isinstance(note, Cloze):
        return _PLAIN_GAP.findall(note.text)
    if isinstance(note, AllOf):
        return [name for item in note.items for name in item]
    return note.accepted if isinstance(note, Typed) else ()


def _markers(
    note: WordNote, items: Sequence[tuple[str, ...]], rivals: Rivals, reject: tuple[str, ...] = ()
) -> list[TextMarker]:
    rules = Typed(
        accepted=(), reject=reject, lenient=note.lenient, case=note.case, accents=note.accents
    )
    deck = DeckAnswers(rivals)
    return [TextMarker(replace(rules, accepted=item), deck) for item in items]


def _typed(
    question: Question, note: WordNote, marker: Marker, request: str, answers: Sequence[str]
) -> Question:
    strict = [what for what, counts in (("case", note.case), ("accents", note.accents)) if counts]
    return replace(
        question,
        input_mode=InputMode.TEXT,
        marker=marker,
        instruction=f"{request}, with the right {' and '.join(strict)}" if strict else request,
        model_input=", ".join(answers),
    )
