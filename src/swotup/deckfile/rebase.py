"""Carries a student's changes to copies of decks over to newer versions of those decks.

It works on the entries as text, so that comments, lessons and faulty cards all stay.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from textwrap import indent
from typing import NamedTuple

from msgspec.structs import replace

from swotup.deckfile import edit, splices
from swotup.deckfile.identity.versions import merge_note, pair_edited, pair_same
from swotup.deckfile.read import read_text
from swotup.deckfile.yaml_tree import Node, Unreadable, parse
from swotup.errors import UserError
from swotup.model.notes import AnyNote

type _Key = tuple[str, str, int]
"""An entry's deck, its id or its title or its text, and a count that tells equal ones apart."""

_TOP_KEY = re.compile(r"^(?=[^\s#])", re.MULTILINE)


class Rebased(NamedTuple):
    texts: dict[str, str]
    """By deck. That of a deck with nothing left in it is empty."""
    conflicts: list[str]
    """The ids of the entries that both changed, where the student's stays."""


class _Layout(NamedTuple):
    head: str
    entries: dict[_Key, str]
    """Each has the comments above it, and no indentation."""
    tail: str = ""


def check_layout(text: str) -> None:
    """Raises UserError unless the deck has its cards in a list that `rebase` can take apart."""
    _layout("", text)


def rebase(old: Mapping[str, str], copies: Mapping[str, str], new: Mapping[str, str]) -> Rebased:
    """Returns the new decks, with the changes that `copies` have made to the `old` ones."""
    bases, theirs = ({n: _layout(n, text) for n, text in decks.items()} for decks in (old, new))
    mine = bases | {name: _layout(name, text) for name, text in copies.items()}
    base_entries, my_entries, their_entries = map(_entries, (bases, mine, theirs))
    successors = _successors(base_entries, their_entries)
    merged, conflicts = dict(their_entries), []
    for key, successor in successors.items():
        if key not in my_entries:
            del merged[successor]
            continue
        texts = base_entries[key], my_entries[key], their_entries[successor]
        merged[successor], conflict = _merge_entry(*texts)
        if conflict:
            conflicts.append(key[1])

    result = {}
    for name in theirs.keys() | copies.keys():
        own = mine.get(name) or theirs[name]
        # The student's own entries go above the entry that they stood above.
        above: defaultdict[_Key | None, list[str]] = defaultdict(list)
        below = None
        for key, text in reversed(own.entries.items() if name in copies else ()):
            if key in successors:
                below = successors[key] if successors[key][0] == name else below
            elif base_entries.get(key) != text:
                above[below].append(text)
                merged.pop(key, None)
        entries: list[str] = []
        for key in theirs[name].entries if name in theirs else ():
            entries += reversed(above[key])
            entries += [merged[key]] if key in merged else []
        entries += reversed(above[None])
        heads = (decks[name].head if name in decks else own.head for decks in (bases, theirs))
        head = _merge_head(own.head, *heads)
        body = "\n".join(indent(entry, "  ", lambda line: line != "\n") for entry in entries)
        is_gone = name not in theirs and not entries and not own.tail.strip()
        result[name] = "" if is_gone else head + body + own.tail
        if name not in copies and entries == list(theirs[name].entries.values()):
            del result[name]
    return Rebased(result, conflicts)


def _layout(name: str, text: str) -> _Layout:
    try:
        documents, _ = parse(text)
    except Unreadable:
        raise UserError("it has a syntax error, which `swotup check` shows") from None
    top = documents[0].children or [] if documents else []
    listed = next((node for node in top if node.key == "cards"), None)
    if listed is None or listed.flow or listed.is_map:
        raise UserError('its cards are no longer a list under "cards:"')
    text += "" if text.endswith("\n") else "\n"
    start = text.index("\n", listed.start) + 1
    head, entries, seen = text[:start], {}, Counter[str]()
    for node in listed.children or ():
        end = splices.line_end(text, node) + 1
        dash = splices.dash_line(text, node)
        margin = text[dash : text.index("-", dash)]
        lines = text[start:end].lstrip("\n").removesuffix("\n").split("\n")
        entry = "".join(f"{line.removeprefix(margin)}\n" for line in lines)
        label = _label(node) or entry
        entries[name, label, seen[label]] = entry
        seen[label] += 1
        start = end
    return _Layout(head, entries, text[start:])


def _label(node: Node) -> str:
    fields = {child.key: child.text for child in node.children or ()}
    return fields.get("id") or fields.get("lesson", "")


def _entries(decks: Mapping[str, _Layout]) -> dict[_Key, str]:
    return {key: text for deck in decks.values() for key, text in deck.entries.items()}


def _successors(old: Mapping[_Key, str], new: Mapping[_Key, str]) -> dict[_Key, _Key]:
    """Returns what each old entry has become: in its deck, in another, or under another id."""
    found = {key: key for key in old if key in new}
    arrived = {key[1]: key for key in new if key not in old}
    for key in old:
        if key not in found and key[1] in arrived:
            found[key] = arrived.pop(key[1])
    went, came = (
        {key: replace(note, id="") for key in keys if (note := _note(entries[key]))}
        for entries, keys in ((old, [k for k in old if k not in found]), (new, arrived.values()))
    )
    before, after, old_keys, new_keys = [*went.values()], [*came.values()], [*went], [*came]
    same = pair_same(before, after)
    pairs = same | pair_edited(before, after, same)
    return found | {old_keys[was]: new_keys[now] for now, was in pairs.items()}


def _note(entry: str) -> AnyNote | None:
    entries = read_text(entry, lambda _: []).entries
    return entries[0].note if entries else None


def _merge_entry(base: str, mine: str, theirs: str) -> tuple[str, bool]:
    """Returns the merged entry, and whether some change of theirs was left out."""
    if mine == base:
        return theirs, False
    if theirs in (base, mine):
        return mine, False
    old, own, new = map(_note, (base, mine, theirs))
    if old and own and new:
        note, conflict = merge_note(old, own, new)
        with suppress(UserError):
            return edit.replace(edit.open_text(mine), {0: replace(note, id=new.id)}).text, conflict
    return mine, True


def _merge_head(mine: str, base: str, theirs: str) -> str:
    """Merges the keys at the top of a deck, such as its title. The student's changes win."""
    if mine == base:
        return theirs
    own, old, new = (
        {part.partition(":")[0]: part.strip("\n") for part in _TOP_KEY.split(head) if part.strip()}
        for head in (mine, base, theirs)
    )
    last = own.pop("cards")
    merged = {key: new.get(key) if part == old.get(key) else part for key, part in own.items()}
    merged |= {key: part for key, part in new.items() if key not in old and key not in own}
    return "\n".join(filter(None, merged.values())) + f"\n\n{last}\n"
