"""Splits a typed vector or matrix into its entries."""

import re
from collections.abc import Iterator

type Shape = tuple[int, ...]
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
    """Yields each way to read tidied text as entries of this shape, the likeliest first."""
    if not shape:
        yield [text]
        return
    text = re.sub(r"(?<=[\])])\.$|(\.[0-9]+)\.$", r"\1", _without_labels(text.translate(_BRACES)))
    scaled = _SCALED.fullmatch(text)
    if scaled and (scaled["factor"] or scaled["after"]):
        # As in 1/sqrt(2) [1, 1], or [2, -5]/4.
        factor = {"": "1", "-": "-1"}.get(scaled["factor"], scaled["factor"])
        for entries in _unscaled_splits(scaled["body"], shape):
            yield [f"({factor})*({entry}){scaled['after'] or ''}" for entry in entries]
        if scaled["body"].startswith("["):
            return
    yield from _unscaled_splits(text, shape)


def _without_labels(text: str) -> str:
    """Removes the entries' names. Numbered ones, as in `w2 = 5, w1 = 3`, also set the order."""
    labels = [re.fullmatch(r"(\D+)([0-9]{1,3})\W*", label) for label in _LABEL.findall(text)]
    lead, *values = _LABEL.split(text)
    if lead or not all(labels) or len({label[1] for label in labels if label}) != 1:
        return "".join([lead, *values])
    numbered = sorted(
        zip((int(label[2]) for label in labels if label), values, strict=True),
        key=lambda pair: pair[0],
    )
    return "; ".join(re.sub(r"(?:[,;]|\band)?\s*$", "", value) for _, value in numbered)


def _unscaled_splits(text: str, shape: Shape) -> Iterator[list[str]]:
    rows, columns = shape if len(shape) == 2 else (1, shape[0])
    if 1 in (rows, columns):
        text = _TRANSPOSED.sub("", text)
    bracketed = _ROW_BREAK.split(text)
    if len(bracketed) > 1:
        if rows == 1:  # a vector typed as a column
            rows, columns = columns, 1
        yield from _splits_by_row(bracketed, rows, columns)
        return
    text = _without_brackets(text)
    if rows > 1:
        for pattern in (r"[;\n|]", r",\s"):
            yield from _splits_by_row(_split(text, pattern), rows, columns)
        if text.startswith("(") and text.endswith(")"):
            yield from _splits_by_row(_ROUND_ROW_BREAK.split(text[1:-1]), rows, columns)
    yield from _flat_splits(text, rows * columns)


def loose_split(text: str) -> list[str]:
    """Returns the entries typed so far, however many there are."""
    text = _without_brackets(_ROW_BREAK.sub(", ", _LABEL.sub("", text)))
    return _split(text, r";|,\s")


def _splits_by_row(lines: list[str], rows: int, columns: int) -> Iterator[list[str]]:
    if len(lines) == rows:
        found = [next(_flat_splits(_without_brackets(line), columns), None) for line in lines]
        if all(found):
            yield [entry for row in found for entry in row or ()]


def _flat_splits(text: str, length: int) -> Iterator[list[str]]:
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


def _without_brackets(text: str) -> str:
    text = text.strip("[] ,;\n")
    if text.startswith("<") and text.endswith(">"):
        return text[1:-1].strip(" ,;")
    if text.startswith("(") and text.endswith(")") and min(_bracket_depths(text)[:-1]) > 0:
        return text[1:-1].strip(" ,;")
    return text


def _bracket_depths(text: str) -> list[int]:
    depths, depth = [], 0
    for character in text:
        depth += (character == "(") - (character == ")")
        depths.append(depth)
    return depths


def _split(text: str, pattern: str) -> list[str]:
    """Splits at the separators that stand outside round brackets."""
    depths, pieces, start = _bracket_depths(text), [], 0
    for match in re.finditer(pattern, text):
        if not depths[match.start()]:
            pieces.append(text[start : match.start()])
            start = match.end()
    return [piece.strip() for piece in (*pieces, text[start:])]
