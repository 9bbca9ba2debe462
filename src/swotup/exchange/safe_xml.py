"""Reads XML that may declare no entities, since they can expand without bound or name files."""

from collections.abc import Iterable, Iterator
from typing import NoReturn
from xml.parsers import expat

from swotup.errors import UserError

type XmlEvent = tuple[str, dict[str, str], str]
"""A start tag's name and attributes; or "/" for an end tag; or "" and some text."""


def xml_events(chunks: Iterable[bytes | str]) -> Iterator[XmlEvent]:
    """Yields a document's tags and text in order, with names stripped of their prefixes."""
    events: list[XmlEvent] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        local = {key.rpartition(":")[2]: value for key, value in attributes.items()}
        events.append((name.rpartition(":")[2], local, ""))

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: events.append(("/", {}, ""))
    parser.CharacterDataHandler = lambda text: events.append(("", {}, text))
    parser.EntityDeclHandler = parser.AttlistDeclHandler = _refuse_declaration
    try:
        for chunk in chunks:
            parser.Parse(chunk)
            yield from events
            events.clear()
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        raise UserError(f"its XML is damaged ({error}). Export it again.") from None
    yield from events


def _refuse_declaration(*_: object) -> NoReturn:
    raise UserError("its XML declares entities or defaults, which are not read. Export it again.")
