import html
import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swotup.errors import UserError
from swotup.exchange import media
from swotup.exchange.anki import template
from swotup.exchange.html.from_html import card_text
from swotup.exchange.html.to_html import field
from tests.exchange.anki_oracle import seen_here, seen_in_anki


def text(source):
    return card_text(source, media.link)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a<div>b</div><div><br></div><div>c&nbsp;</div>", "a\nb\n\nc"),
        ("<p>a\nb</p><p>c<br>\nd</p>", "a b\n\nc\nd"),
        (
            "<b>bold </b>and <i>it</i>, <b>un</b>happy, x<i>y</i>z",
            "**bold** and *it*, **un**happy, xyz",
        ),
        ("<b>Note:</b> this", "**Note:** this"),
        ("x<sup>2</sup> H<sub>2</sub>O e<sup>a+b</sup> 1<sup>st</sup>", "x² H₂O e^(a+b) 1st"),
        ("*not* emphasis", r"\*not\* emphasis"),
        (r"\( a &lt; b \) [$]c[/$] [$$]d[/$$] [latex]$e$[/latex]", "$a < b$ $c$ $$d$$ $e$"),
        (r"\[a \\[2pt]<br>b\]", "$$a \\\\[2pt]\nb$$"),
        (r"<i>so</i> $\alpha$ costs $5 or $6", r"*so* $\alpha$ costs \$5 or \$6"),
        (r"\(x\)2", r"\(x\)2"),
        (r"<code>a\[i\] &amp; b</code>", r"`a\[i\] & b`"),
        ('<pre><code class="language-py">if a:<br>&nbsp; b</code></pre>', "```py\nif a:\n  b\n```"),
        ("<ol><li>a<ul><li>b</li></ul></li><li>c</li></ol>d", "1. a\n   - b\n2. c\n\nd"),
        (
            "<table><tr><td>a</td><td>b|c</td></tr><tr><td>1</td><td>2</td></tr></table>",
            "| a | b\\|c |\n| --- | --- |\n| 1 | 2 |",
        ),
        ("<b>a {{c1::b::c}} d</b>", "**a** {{c1::b::c}} **d**"),
        (
            '<a href="https://example.org/x">see</a><style>p {}</style>',
            "see (https://example.org/x)",
        ),
        (
            '<img src="a b.png" alt="A curve">[sound:c.mp3]',
            "![A curve](media/a%20b.png)![](media/c.mp3)",
        ),
    ],
)
def test_html_becomes_card_text(source, expected):
    assert text(source) == expected


WORDS = st.sampled_from([*"a 1*$`_|-.:(<&", "word", " x ", "**", "![", "~~~", "\n"])
TAGS = st.sampled_from(["b", "i", "div", "p", "span", "u", "h2"])
PAGES = st.recursive(
    st.lists(WORDS, max_size=4).map(lambda words: html.escape("".join(words))),
    lambda inner: st.lists(
        inner | st.just("<br>") | st.builds("<{0}>{1}</{0}>".format, TAGS, inner), max_size=4
    ).map("".join),
)


def without_list_marks(shown):
    return re.sub("[-.1]", "", shown)


@given(PAGES)
def test_the_same_characters_show(page):
    assert without_list_marks(seen_here(text(page))) == without_list_marks(seen_in_anki(page))


@given(st.lists(st.sampled_from(["a", " ", "<br>", "<div>", "</div>", "&lt;", "<hr>"])))
def test_the_shortcut_for_plain_blocks_agrees_with_the_library(pieces):
    page = "".join(piece.replace("<div>", "<div>x</div>") for piece in pieces if piece != "</div>")
    assert text(page) == text(f"{page}<!-- -->")


@given(st.lists(WORDS, max_size=10).map("".join))
def test_exported_text_shows_the_same_characters(written):
    assert seen_in_anki(field(written, str)) == seen_here(written)


def test_html_past_the_limits_is_refused():
    for page in ("<b>" * 2000, "<i>a</i>" * 6000):
        with pytest.raises(UserError):
            text(page)


TEMPLATE_PIECES = [*"{}#^/: a", "{{", "}}", "{{#A}}", "{{^B}}", "{{/A}}", "{{/B}}", "{{A}}", "<!--"]
TEMPLATE_PIECES += [
    "-->",
    "{{type:",
    "{{furigana:text:B}}",
    "{{hint:A}}",
    "{{=<% %>=}}",
    "<%",
    "%>",
]


def test_any_template_renders_or_is_refused():
    rng, rendered = Random(0), 0
    for _ in range(3000):
        source = "".join(rng.choices(TEMPLATE_PIECES, k=rng.randrange(12)))
        try:
            side = template.render(template.parse(source), {"A": "x[y]", "B": ""}, front=True)
        except UserError:
            continue
        rendered += "x[y]" in side.html
    assert rendered > 100
