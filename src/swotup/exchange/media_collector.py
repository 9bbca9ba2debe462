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

type MediaFinder = Callable[[str], MediaSource | None]


class MediaCollector:
    def __init__(self, imported: ImportData, find: MediaFinder) -> None:
        self._imported = imported
        self.find = find
        self._names: dict[str, str] = {}

    def link(self, source: str, label: str = "") -> str:
        """Returns the card text that shows a file, and collects it. A missing one is reported."""
        if source.startswith(("http://", "https://", "//")):
            return f"![]({quote(source, safe='/:%?&=#+,')})"
        self.fetch(source)
        return media.link(self._names[source], label)

    def relink(self, text: str) -> str:
        """Collects the files that card text links to, and points its links at the media folder."""
        return media.relink(text, self.fetch)

    def fetch(self, source: str) -> str | None:
        """Collects a file and returns its name in the media folder, or None if it is left out."""
        if source not in self._names:
            self._names[source] = self._add(source)
        return self._names[source] if self._names[source] in self._imported.media else None

    def _add(self, source: str) -> str:
        content: MediaSource | None
        if source.startswith("data:"):
            name, content = _decode_data_url(source)
        else:
            spelled = unicodedata.normalize("NFC", source)
            content = self.find(spelled) or self.find(unquote(spelled))
            name = file_name(unquote(spelled).replace("\\", "/").rpartition("/")[2])
        if name in self._imported.media:
            name = f"{PurePath(name).stem}-{short_hash(source)}{PurePath(name).suffix}"
        if not media.kind(name):
            self._leave_out(name, "it is not a picture, a sound or a video")
        elif content is None:
            self._leave_out(name, "a card names it, but it did not come with the cards")
        else:
            self._imported.media[name] = content
        return name

    def _leave_out(self, name: str, reason: str) -> None:
        self._imported.left_out.append(f"The file {excerpt(name, 80)}: {reason}.")


def folder_finder(folder: Path, root: Path | None = None) -> MediaFinder:
    """Returns a function that looks for a media file in `folder`, and then in `root`."""
    root = root or folder

    def find(path: str) -> MediaSource | None:
        # hashcards writes @/ for the top of the collection.
        path = path.removeprefix("@/")
        places = (folder.relative_to(root) / path, path, f"collection.media/{path}")
        found = next(filter(None, (media.locate(root, str(place)) for place in places)), None)
        return file_source(found) if found else None

    return find


def _decode_data_url(address: str) -> tuple[str, MediaSource | None]:
    head, _, body = address.removeprefix("data:").partition(",")
    name = short_hash(address) + (mimetypes.guess_extension(head.partition(";")[0]) or "")
    try:
        data = base64.b64decode(body) if head.endswith(";base64") else unquote(body).encode()
    except ValueError:
        return name, None
    return name, lambda: iter([data])
