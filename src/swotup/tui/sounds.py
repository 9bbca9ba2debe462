"""The base class of the screens that play a card's sounds."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import ClassVar
from weakref import WeakKeyDictionary

from textual.binding import Binding, BindingType

from swotup.tui.base import Page
lazy from swotup.exchange import media
lazy from swotup.services.review.media import locate_media, open_media
lazy from swotup.services.review.sound import Playback

_told: WeakKeyDictionary[object, set[str]] = WeakKeyDictionary()
"""The problems that each app has reported, since each is told once."""


class SoundPage(Page):
    """Plays each sound of a card when it first shows, and all of them again on a key."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r,f5,ctrl+y", "replay", "Play sound", tooltip="Play the card's sound again")
    ]

    def __init__(self) -> None:
        super().__init__()
        self.playback: Playback | None = None
        self._sounds: list[Path] = []
        self._opened_sounds = 0

    def play_new_sounds(self, deck: str, texts: Iterable[str]) -> None:
        """Plays the sounds in these texts that the card on screen has not shown before."""
        paths = (path for text in texts if "![" in text for path in media.paths(text))
        sounds = (path for path in paths if media.kind(path) == "sound")
        found = (locate_media(self.collection, deck, path) for path in sounds)
        if new := [file for file in dict.fromkeys(found) if file and file not in self._sounds]:
            self._sounds += new
            if self.collection.settings.play_sounds:
                self._play(new)

    def forget_sounds(self) -> None:
        """Stops the sounds of a card that has left the screen."""
        self._sounds, self._opened_sounds = [], 0
        self._stop()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("replay", "open_sound") or bool(self._sounds)

    def action_replay(self) -> None:
        self._play(list(self._sounds))

    def action_open_sound(self) -> None:
        """Opens one of the sounds outside, and at each further press the next."""
        with self.catch_user_errors():
            open_media(self._sounds[self._opened_sounds % len(self._sounds)])
        self._opened_sounds += 1

    def on_screen_suspend(self) -> None:
        self._stop()

    async def on_unmount(self) -> None:
        self._stop()

    def _play(self, files: list[Path]) -> None:
        self._stop()
        self.playback = Playback(files, partial(self.call_later, self._tell_once))

    def _stop(self) -> None:
        if self.playback:
            self.playback.stop()

    def _tell_once(self, problem: str) -> None:
        told = _told.setdefault(self.app, set())
        if problem not in told and self._sounds:
            told.add(problem)
            self.show_error(f"{problem} Press o (Ctrl+O while typing) for your own player.")
