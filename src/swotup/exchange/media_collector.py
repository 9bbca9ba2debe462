"""Gathers the pictures and sounds that imported notes name."""

import base64
import mimetypes
import unicodedata
from collections.abc import Callable
from pathlib import Path, PurePath
from urllib.parse import quote, unquote

from swotup.exchange import media
from swotup.exchange.names import file_name, short_hash
from swotup.exchange.result import ImportData, MediaSource, excerpt, file_source

Finder = Callable[[str], MediaSource | None]


class MediaCollector:
    def __init__(self, parcel: ImportData, find: Finder) -> None:
        self._parcel = parcel
        self._find = find
        self._names: dict[str, str] = {}

    def link(self, source: str, label: str = "") -> str:
        """Card text for a file. One that is missing is reported, and the card still names it."""
        if source.startswith(("http://", "https://", "//")):
            return f"![]({quote(source, safe='/:%?&=#+,')})"
        self.fetch(source)
        return media.link(self._names[source], label)

    def relink(self, text: str) -> str:
        return media.relink(text, self.fetch)

    def fetch(self, source: str) -> str | None:
        """The file's name in the media folder, unless it is left out."""
        if source not in self._names:
            self._names[source] = self._take(source)
        return self._names[source] if self._names[source] in self._parcel.media else None

    def _take(self, source: str) -> str:
        content: MediaSource | None
        if source.startswith("data:"):
            name, content = _embedded(source)
        else:
            spelled = unicodedata.normalize("NFC", source)
            content = self._find(spelled) or self._find(unquote(spelled))
            name = file_name(unquote(spelled).replace("\\", "/").rpartition("/")[2])
        if name in self._parcel.media:
            name = f"{PurePath(name).stem}-{short_hash(source)}{PurePath(name).suffix}"
        if not media.kind(name):
            self._leave_out(name, "it is not a picture, a sound or a video")
        elif content is None:
            self._leave_out(name, "a card names it, but it did not come with the cards")
        else:
            self._parcel.media[name] = content
        return name

    def _leave_out(self, name: str, reason: str) -> None:
        self._parcel.left_out.append(f"The file {excerpt(name, 80)}: {reason}.")


def beside(folder: Path, root: Path | None = None) -> Finder:
    """Finds what a text file names, in its folder or else in the folder that is being imported."""
    root = root or folder

    def find(path: str) -> MediaSource | None:
        # hashcards writes @/ for the top of the collection.
        path = path.removeprefix("@/")
        places = (folder.relative_to(root) / path, path, f"collection.media/{path}")
        found = next(filter(None, (media.locate(root, str(place)) for place in places)), None)
        return file_source(found) if found else None

    return find


def _embedded(address: str) -> tuple[str, MediaSource | None]:
    head, _, body = address.removeprefix("data:").partition(",")
    name = short_hash(address) + (mimetypes.guess_extension(head.partition(";")[0]) or "")
    try:
        data = base64.b64decode(body) if head.endswith(";base64") else unquote(body).encode()
    except ValueError:
        return name, None
    return name, lambda: iter([data])
