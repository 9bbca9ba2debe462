"""Splits a typed vector or matrix into its entries."""

import re
from collections.abc import Iterator

Shape = tuple[int, ...]
"""() for one value, (length,) or (rows, columns)."""

_LABEL = re.compile(r"(?<![\w.])[^\W\d][\w^']*(?:\([^()]*\)|\[[0-9]+\])?\s*(?:[=≈]|:\s)\s*")
_TRANSPOSED = re.compile(r"(?<=[\])])\s*(?:\^?T|\.T|')$")
_SPACED_SIGN = re.compile(r"\s*([*/^×])\s*|\s+([-+])\s+(?=[0-9.(a-z])|\s+(%)")
_TWO_NUMBERS = re.compile(r"[0-9.)%]\s+[-+][0-9.(]")
_BRACES = str.maketrans("{}⟨⟩", "[][]")
_ROW_BREAK = re.compile(r"\]\s*[,;]?\s*\[")
_ROUND_ROW_BREAK = re.compile(r"\)\s*[,;]?\s*\(")
_SCALED = re.compile(
    r"(?P<factor>[^\[\],;]*?)[ *]*(?P<body>\[.*\]|\([^()]*[,;][^()]*\)) *(?P<after>[*/][^\[\],;]+)?"
)
_SEPARATORS = (r"[;\n]", r",?\sand\s|,\s", ",", r"\s+")


def splits(text: str, shape: Shape) -> Iterator[list[str]]:
    """Each way to read tidied text as entries of this shape, row by row, the likeliest first."""
    if not shape:
        yield [text]
        return
    text = re.sub(r"(?<=[\])])\.$|(\.[0-9]+)\.$", r"\1", _unlabelled(text.translate(_BRACES)))
    scaled = _SCALED.fullmatch(text)
    if scaled and (scaled["factor"] or scaled["after"]):
        # As in 1/sqrt(2) [1, 1], or [2, -5]/4.
        factor = {"": "1", "-": "-1"}.get(scaled["factor"], scaled["factor"])
        for entries in _splits(scaled["body"], shape):
            yield [f"({factor})*({entry}){scaled['after'] or ''}" for entry in entries]
        if scaled["body"].startswith("["):
            return
    yield from _splits(text, shape)


def _unlabelled(text: str) -> str:
    """Without names. In `w2 = 5, w1 = 3`, they also say which entry comes first."""
    labels = [re.fullmatch(r"(\D+)([0-9]{1,3})\W*", label) for label in _LABEL.findall(text)]
    lead, *values = _LABEL.split(text)
    if lead or not all(labels) or len({label[1] for label in labels if label}) != 1:
        return "".join([lead, *values])
    numbered = sorted(
        zip((int(label[2]) for label in labels if label), values, strict=True),
        key=lambda pair: pair[0],
    )
    return "; ".join(re.sub(r"(?:[,;]|\band)?\s*$", "", value) for _, value in numbered)


def _splits(text: str, shape: Shape) -> Iterator[list[str]]:
    rows, columns = (1, *shape)[-2:]
    if 1 in (rows, columns):
        text = _TRANSPOSED.sub("", text)
    bracketed = _ROW_BREAK.split(text)
    if len(bracketed) > 1:
        # A vector may come as a column.
        yield from _by_row(bracketed, *((columns, 1) if rows == 1 else (rows, columns)))
        return
    text = _unwrapped(text)
    if rows > 1:
        for pattern in (r"[;\n|]", r",\s"):
            yield from _by_row(_split(text, pattern), rows, columns)
        if text.startswith("(") and text.endswith(")"):
            yield from _by_row(_ROUND_ROW_BREAK.split(text[1:-1]), rows, columns)
    yield from _flat(text, rows * columns)


def loose_split(text: str) -> list[str]:
    """The entries typed so far, however many there are."""
    text = _unwrapped(_ROW_BREAK.sub(", ", _LABEL.sub("", text)))
    return _split(text, r";|,\s")


def _by_row(lines: list[str], rows: int, columns: int) -> Iterator[list[str]]:
    if len(lines) == rows:
        found = [next(_flat(_unwrapped(line), columns), None) for line in lines]
        if all(found):
            yield [entry for row in found for entry in row or ()]


def _flat(text: str, length: int) -> Iterator[list[str]]:
    for pattern in _SEPARATORS:
        spaces = pattern == _SEPARATORS[-1]
        entries = _split(_SPACED_SIGN.sub(r"\1\2\3", text) if spaces else text, pattern)
        # In `0,5 -1` the comma is decimal: the entries are not 0 and 5 - 1.
        joined = any(
            ";" in entry
            or entry.endswith(",")
            or _TWO_NUMBERS.search(entry)
            or (pattern == "," and re.search(r"[0-9]\s+[0-9]", entry))
            for entry in entries
        )
        if len(entries) == length and not joined:
            yield entries


def _unwrapped(text: str) -> str:
    text = text.strip("[] ,;\n")
    if text[:1] + text[-1:] == "<>":
        return text[1:-1].strip(" ,;")
    if text.startswith("(") and text.endswith(")") and min(_depths(text)[:-1]) > 0:
        return text[1:-1].strip(" ,;")
    return text


def _depths(text: str) -> list[int]:
    depths, depth = [], 0
    for character in text:
        depth += (character == "(") - (character == ")")
        depths.append(depth)
    return depths


def _split(text: str, pattern: str) -> list[str]:
    """At separators that stand outside round brackets."""
    depths, pieces, start = _depths(text), [], 0
    for match in re.finditer(pattern, text):
        if not depths[match.start()]:
            pieces.append(text[start : match.start()])
            start = match.end()
    return [piece.strip() for piece in (*pieces, text[start:])]
