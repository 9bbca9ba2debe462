"""ASCII for the signs that we draw with, where the output's encoding lacks them."""

_GROUPS = {
    "-": "─",
    "=": "━",
    "|": "│┤├⎡⎢⎣⎤⎥⎦",
    "+": "└┘┌┐┬┴┼▒✓",
    ".": "∙▁▂" + "".join(map(chr, range(0x2801, 0x2900))),  # braille draws the curves
    ":": "░▃▄",
    "*": "·•▓▅▆",
    "#": "▇█",
    "x": "✗",
    "->": "→",
    "...": "…",
}
_STAND_INS = {sign: stand_in for stand_in, signs in _GROUPS.items() for sign in signs}


def encodable(text: str, encoding: str) -> str:
    """Any other character that is lacking is spelt out, so that nothing vanishes."""
    lacking = _STAND_INS.keys() & text if encoding != "utf-8" else ()
    for sign in lacking:
        if not sign.encode(encoding, "ignore"):
            text = text.replace(sign, _STAND_INS[sign])
    return text.encode(encoding, "backslashreplace").decode(encoding)
