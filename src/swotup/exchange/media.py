"""How card text names a picture or a sound: `![label](media/name.png)`."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath
from typing import cast
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import asdict, replace

from swotup.cardtext.markdown import media_link
from swotup.cardtext.spans import span_at, spans
from swotup.model.notes import AnyNote, Lesson, Occlusion, YamlValue, encode_note

FOLDER = "media"

# Only these are copied and opened: the system would run a program, and a .yaml would be a deck.
_SUFFIXES = {
    "picture": "png jpg jpeg jfif gif webp avif svg bmp tif tiff ico heic",
    "sound": "mp3 wav ogg oga opus m4a aac flac spx wma aiff",
    "video": "mp4 webm mkv mov avi mpg mpeg ogv 3gp flv",
}
_KINDS = {f".{suffix}": name for name, listed in _SUFFIXES.items() for suffix in listed.split()}
_LINK = re.compile(
    r"!\[[^\[\]\n]*\]\((?:<([^<>\n]+)>|((?:[^()\n\"]|\([^()\n]*\))++))(?:\"[^\"\n]*\")?\)"
)


def kind(path: str | PurePath) -> str:
    """Returns "picture", "sound" or "video" by the suffix, or "" for any other file."""
    return _KINDS.get(PurePath(path).suffix.lower(), "")


def link(name: str, label: str = "") -> str:
    """Returns the card text that shows a file in the media folder."""
    return media_link(f"{FOLDER}/{name}", label)


def relink(text: str, change: Callable[[str], str | None]) -> str:
    """Points each link at the media file that `change` returns for its path, unless None."""
    pieces, done = [], 0
    for match, path in _links(text):
        if (name := change(path)) is not None:
            pieces += [text[done : match.start()], link(name, match[0][2:].partition("]")[0])]
            done = match.end()
    return "".join([*pieces, text[done:]])


def relink_note(note: AnyNote, change: Callable[[str], str | None]) -> AnyNote:
    """Applies `relink` to each text of a note, and `change` to an occlusion's picture."""

    def relinked(value: YamlValue) -> YamlValue:
        if isinstance(value, str):
            return relink(value, change) if "![" in value else value
        if isinstance(value, Struct):
            return replace(value, **relinked(asdict(value)))
        if isinstance(value, dict):
            return {key: relinked(item) for key, item in value.items()}
        return type(value)(map(relinked, value)) if isinstance(value, tuple | list) else value

    if isinstance(note, Occlusion) and (name := change(note.picture)) is not None:
        note = replace(note, picture=f"{FOLDER}/{name}")
    return cast("AnyNote", relinked(note)) if "![" in encode_note(note) else note


def relink_lesson(lesson: Lesson, change: Callable[[str], str | None]) -> Lesson:
    """Applies `relink` to the text of a lesson."""
    return replace(lesson, text=relink(lesson.text, change))


def note_paths(note: AnyNote) -> list[str]:
    """Returns the paths of the local files that a note shows or plays."""
    found: list[str] = []
    relink_note(note, found.append)
    return list(dict.fromkeys(found))


def paths(text: str) -> list[str]:
    """Returns the paths of the local files that card text links to."""
    return [path for _, path in _links(text)]


def locate(folder: Path, path: str) -> Path | None:
    """Returns the media file at `path`, if it exists and lies inside the folder."""
    if PurePath(path).is_absolute() or PurePath(path).drive:
        return None
    try:
        found = (folder / path).resolve()
        inside = found.is_relative_to(folder.resolve()) and found.is_file()
    except OSError, ValueError, RuntimeError:
        return None
    return found if inside and kind(found) else None


def _links(text: str) -> Iterator[tuple[re.Match[str], str]]:
    if "![" not in text:
        return
    protected = spans(text)
    for match in _LINK.finditer(text):
        path = unquote((match[1] or match[2]).strip())
        if not span_at(protected, match.start()) and "://" not in path:
            yield match, path
