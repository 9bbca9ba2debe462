"""Turns the text of notes into card text: links, pictures, highlights and gaps."""

import re
from collections.abc import Callable
from itertools import count

from swotup.cardtext.markdown import media_link
from swotup.exchange import media
from swotup.exchange.markdown.lines import masked

HIGHLIGHT = re.compile(r"(?<![A-Za-z0-9=)\]])==(?![\s=])((?:[^=]|=(?!=))++)(?<!\s)==(?!=)")
GAP = re.compile(rf"{HIGHLIGHT.pattern}|\{{\{{cloze ((?:[^{{}}]|\{{[^{{}}]*+\}})++)\}}\}}")
CARD_TAG = re.compile(r"(?<!\S)(?:#(?:flash)?card([-/]reversed?)?|#?\[\[card\]\])(?!\S)")

_WIKILINK = re.compile(r"(?:(!)|(?<![A-Za-z0-9_\])]))\[\[(?![\d\s,.'\"-]++\])([^\[\]\n]++)\]\]")
_IMAGE_TAG = re.compile(r"<img\s[^<>]{0,200}?src=[\"']([^\"'<>]++)[^<>]*+>")
_UNSHOWN = re.compile(
    r"(?m)(?<![\s(])\[\^\w++\]| \^[A-Za-z0-9-]{6,}+$|\{:(?:height|width) [^{}]*+\}"
    rf"|(?:^| )#flashcards\S*+| ?{CARD_TAG.pattern}"
)
_HEADING = re.compile(r"(?m)^([ \t]*+(?:- )?)#{2,6} +(\S.*)")
_BRACKET = re.compile(r"\\[\[\]]|!?\[|\]\(?")


def card_text(text: str) -> str:
    """Returns the text without the marks that only a notes app understands."""
    text = _replace(_WIKILINK, _wikilink, text)
    text = _replace(_IMAGE_TAG, lambda _, source: media_link(source), text)
    text = _replace(_UNSHOWN, lambda *_: "", text)
    text = _replace(GAP, lambda _, marked, gap: f"**{marked}**" if marked else gap, text)
    return _replace(_HEADING, lambda _, lead, title: f"{lead}**{title.strip('*')}**", text).strip()


def marks_as_gaps(text: str) -> str:
    """Turns highlights and Logseq's `{{cloze x}}` into gaps."""
    numbers = count(1)
    return _replace(GAP, lambda _, marked, gap: _gap(next(numbers), marked or gap), text)


def brackets_as_gaps(text: str) -> str:
    """Turns square brackets into gaps, other than those of code, math, links and pictures."""
    pieces, done = [], 0
    # \[1\] is a pair of brackets here, and not math.
    bare = masked(re.sub(r"\\[\[\]]", "  ", text))
    for number, (start, end) in enumerate(_gaps(bare) or _gaps(text), 1):
        pieces += [text[done:start], _gap(number, text[start + 1 : end - 1])]
        done = end
    joined = "".join([*pieces, text[done:]])
    return joined if "$" in joined or "`" in joined else re.sub(r"\\([\[\]])", r"\1", joined)


def _replace(pattern: re.Pattern[str], change: Callable[..., str], text: str) -> str:
    """Replaces each match outside code and math. `change` gets the match's text and groups."""
    if not pattern.search(text):
        return text
    pieces, done = [], 0
    for match in pattern.finditer(masked(text)):
        groups = [text[slice(*match.span(group))] for group in range(pattern.groups + 1)]
        pieces += [text[done : match.start()], change(*groups)]
        done = match.end()
    return "".join([*pieces, text[done:]])


def _wikilink(_: str, embeds: str, link: str) -> str:
    target, _, alias = link.replace("\\|", "|").partition("|")
    file = target.partition("#")[0].strip()
    if embeds:
        # An embedded note is linked too, so that the report names it as missing.
        return media_link(file if media.kind(file) else target)
    return alias or target.partition("#^")[0].strip("#").replace("#", " > ")


def _gap(number: int, answer: str) -> str:
    if "`" not in answer and "$" not in answer:
        # A word joiner keeps two colons from starting a hint.
        answer = answer.replace("::", ":\u2060:")
    return f"{{{{c{number}::{answer.strip()}}}}}"


def _gaps(text: str) -> list[tuple[int, int]]:
    """Returns where each bracketed gap starts and ends."""
    found, opened = [], []
    for match in _BRACKET.finditer(text):
        if match[0][0] == "\\":
            continue
        if match[0].endswith("["):
            opened.append(match)
        elif opened:
            opener = opened.pop()
            is_link = opener[0] == "![" or _is_address(text, match)
            if not opened and not is_link and text[opener.end() : match.start()].strip():
                found.append((opener.start(), match.start() + 1))
    return found


def _is_address(text: str, closer: re.Match[str]) -> bool:
    """Returns whether an address follows: `[docs](intro.md)` is a link, but `[f](x)` a gap."""
    return bool(re.match(r"\]\([^\s()]*(?:://|\.\w|#)", text[closer.start() : closer.end() + 200]))
