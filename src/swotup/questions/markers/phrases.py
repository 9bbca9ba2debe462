"""The ways in which an answer may be shortened or padded: articles, remarks and extra words."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from swotup.questions.markers.letters import Slip, bare_words
from swotup.questions.markers.normalize import Words, spellings

MAX_EXTRA_WORDS = 12

ENGLISH_ARTICLES = ("a", "an", "the")
_ARTICLE = re.compile(
    r"((?:an?|the|to|l[aeo]s?|un[aeo]?|der|die|das|eine?|el|il|gli|os?|uma?|het) |l')"
    r"(?=\w\S|\w \w)",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(
    r"(?:i (?:think|believe|guess) )?(?:(?:it|that|this|they|these|those|answer|the(?: \w+){1,2}?)"
    r"(?:'s|'re| is| are| was| were| would be) (?:called )?|its |c'est )?",
    re.IGNORECASE,
)
_NEGATION = re.compile(
    r"\b(?:no|not|non|never|neither|nor|none|without|except|but|unlike|opposite|instead|than|wrong"
    r"|anti|semi|un|pseudo|quasi|cannot|isnt|pas|jamais|nicht|kein\w*|nunca|não|не|нет)\b|n't\b",
    re.IGNORECASE,
)
_HEDGE = re.compile(r"/|\b(?:or|vs|versus|ou|oder|или)\b|\(\w+\)", re.IGNORECASE)
_CLOSING_BRACKETS = re.compile(r"(?: [(\[]| ?（)([^()\[\]（）=+*^]+)[)\]）][.!?]?$")
_FUNCTION = re.compile(r"(?:^|\W)(?:[A-Za-z]|\d+|sin|cos|tan|log|ln|exp|sqrt)$")
_OPTIONAL = re.compile(r"(?:(?<! )|(?=\(\w+\)\w))\([^\W\dA-Z_]+\)")
_SIDES = re.compile(r"[/;,]")
_SLASHED = re.compile(r"\b(\w++)/(\w++)")
_BEFORE_NUMBER = re.compile(r"(?<=[^\W\d])-(?=\d)")


class Phrasing(NamedTuple):
    """The words of a text, less those that `slips` accounts for."""

    words: Words
    slips: frozenset[Slip] = frozenset()
    article: str = ""
    """The article that was taken off."""


@lru_cache(maxsize=256)
def typed_phrasings(typed: str) -> tuple[Phrasing, ...]:
    """Returns what was typed: as it is, and without a lead-in and an article."""
    # L-2 may stand for L2, though n1 does not for n-1.
    readings = dict.fromkeys(spellings(typed) + spellings(_BEFORE_NUMBER.sub("", typed)))
    found = [Phrasing(words) for words in readings]
    for words in readings:
        text = " ".join(words)
        rest = _LEAD_IN.sub("", text, count=1)
        if rest != text and not _NEGATION.search(text.removesuffix(rest)):
            found.append(Phrasing(tuple(rest.split()), frozenset([Slip.LEAD_IN])))
    return (*found, *_without_articles(found))


@lru_cache(maxsize=256)
def answer_phrasings(answer: str) -> tuple[Phrasing, ...]:
    """Returns an accepted answer: whole, without its remark or article, and in parts."""
    answer = short = " ".join(answer.split())
    whole = [answer]
    if remark := _closing_remark(answer):
        short = answer[: remark.start()]
        whole += [short, f"{short} {remark[1]}"]
    parts = [_OPTIONAL.sub("", short), re.sub("[()]", "", short)] if _OPTIONAL.search(short) else []
    if _SIDES.search(short) and not re.search(r"[\d$]", short):
        sides = _SIDES.split(short, maxsplit=5)
        parts += [*sides, "/".join(reversed(sides)), ", ".join(sides), ", ".join(reversed(sides))]
        parts += [_SLASHED.sub(side, short) for side in (r"\1", r"\2")]
    found = [Phrasing(words) for text in whole for words in spellings(text)]
    found += [
        Phrasing(words, frozenset([Slip.PART]))
        for text in dict.fromkeys(parts)
        for words in spellings(text)
    ]
    return (*found, *_without_articles(found))


def _closing_remark(answer: str) -> re.Match[str] | None:
    """Finds a remark at the end. The brackets of `iron (III)` and `log (n)` hold no remark."""
    found = _CLOSING_BRACKETS.search(answer)
    if not found or re.fullmatch(r"[IVX]+|[-\d]{1,3}", found[1]):
        return None
    is_argument = _FUNCTION.search(answer[: found.start()]) and not re.search(r"\w{4}", found[1])
    return None if is_argument else found


def _without_articles(phrasings: list[Phrasing]) -> Iterator[Phrasing]:
    for words, slips, _ in phrasings:
        text = " ".join(words)
        if article := _ARTICLE.match(text):
            rest = tuple(text[article.end() :].split())
            yield Phrasing(rest, slips | {Slip.ARTICLE}, article[1].strip().lower())


def key(words: Words) -> str:
    """Returns the letters and signs of the words, without case, accents or spaces."""
    return "".join(bare_words(words)).casefold()


def words_around(typed: Words, expected: Words) -> Words:
    """Returns the other words of a text that holds the expected ones, or () if it does not."""
    if not 0 < len(typed) - len(expected) <= MAX_EXTRA_WORDS:
        return ()
    words = [word.casefold() for word in bare_words(typed)]
    text, wanted = "".join(words), key(expected)
    breaks = {at: index for index, at in enumerate(accumulate(map(len, words), initial=0))}
    for at, first in breaks.items():
        if at + len(wanted) in breaks and text.startswith(wanted, at):
            return typed[:first] + typed[breaks[at + len(wanted)] :]
    return ()


def is_padding(extra: Words, typed: str, answer: str) -> bool:
    """Returns whether words around an answer neither deny it nor offer another."""
    are_words = all(word[0].isalpha() or word in "()" for word in extra)
    is_hedged = len(_HEDGE.findall(typed)) > len(_HEDGE.findall(answer))
    return bool(extra) and are_words and not is_hedged and not _NEGATION.search(" ".join(extra))
