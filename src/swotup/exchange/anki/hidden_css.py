"""Finds what a template's CSS hides: often the answer, kept on the front for a script."""

import re

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_UNSHOWN = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b(.*?)(?:</\1\s*>|\Z)", re.I | re.DOTALL)
_SELECTOR = re.compile(r"(?:\.card\s+)?[a-z]*([.#][\w-]+)")
_SHOWING = re.compile(r"(?<![\w-])(display|visibility)\s*:\s*([\w-]+)", re.IGNORECASE)
_ELEMENT = re.compile(r"(</?[a-zA-Z][^<>]*>)")
_NAME = re.compile(r"[a-zA-Z][\w-]*")
_ATTRIBUTE = re.compile(r"""\s([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+)))?""")
# Conditions must still pair up, and these filters put their field somewhere else.
_KEPT = re.compile(r"\{\{\s*(?:[#^/]|hint:|type:|tts )[^{}]*\}\}")
_VOID = {"br", "hr", "img", "input", "source", "link", "meta"}
_HIDDEN = ("none", "hidden")

type _Rules = dict[str, dict[str, str]]
"""For each `.class` and `#id`, its display and its visibility."""


def without_hidden(template: str, css: str) -> str:
    """Returns the template without its scripts, its comments and the elements that CSS hides."""
    sheets = (m[2].partition(">")[2] for m in _UNSHOWN.finditer(template) if m[1] == "style")
    rules = _rules("\n".join([css, *sheets]))
    kept, hider, depth = [], "", 0
    for index, piece in enumerate(_ELEMENT.split(_UNSHOWN.sub("", template))):
        name = _NAME.findall(piece)[0].lower() if index % 2 else ""
        if name and not depth and piece[1] != "/" and _hides(name, piece, rules):
            if name in _VOID:
                continue
            hider = name
        if hider:
            kept += _KEPT.findall(piece)
            if name == hider:
                depth += -1 if piece.startswith("</") else 1
            hider = hider if depth else ""
        else:
            kept.append(piece)
    return "".join(kept)


def _hides(name: str, tag: str, rules: _Rules) -> bool:
    attributes = {key.lower(): "".join(value) for key, *value in _ATTRIBUTE.findall(tag)}
    if "hidden" in attributes or (name == "details" and "open" not in attributes):
        return True
    style: dict[str, str] = {}
    for class_name in attributes.get("class", "").split():
        style |= rules.get(f".{class_name}", {})
    style |= rules.get(f"#{attributes.get('id')}", {}) | _showing(attributes.get("style", ""))
    return any(value in _HIDDEN for value in style.values())


def _rules(css: str) -> _Rules:
    """Parses the rules that always hold: not `.mobile .x`, `.x:hover` or any inside `@media`."""
    rules: _Rules = {}
    depth = 0
    for block in _COMMENT.sub("", css).split("}"):
        *heads, body = block.split("{")
        if len(heads) == 1 and not depth:
            for selector in heads[0].rpartition(";")[2].split(","):
                if simple := _SELECTOR.fullmatch(selector.strip()):
                    rules.setdefault(simple[1], {}).update(_showing(body))
        depth = max(depth + len(heads) - 1, 0)
    return rules


def _showing(declarations: str) -> dict[str, str]:
    return dict(_SHOWING.findall(declarations.lower()))
