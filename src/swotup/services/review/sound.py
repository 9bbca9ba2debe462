"""Plays a card's sounds without waiting for them."""

import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from threading import Thread

from swotup.services.review import sound_player


class Playback:
    """Sounds that play in turn from now on. `on_problem` is called in another thread."""

    def __init__(self, files: Sequence[Path], on_problem: Callable[[str], object]) -> None:
        self._files, self._on_problem = files, on_problem
        self._player: subprocess.Popen[str] | None = None
        self._is_stopped = False
        self._thread = Thread(target=self._play, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._is_stopped = True
        if self._player:
            self._player.kill()

    def wait(self) -> None:
        """Returns once the sounds have ended or been stopped."""
        self._thread.join()

    def _play(self) -> None:
        command = [sys.executable, "-P", sound_player.__file__, *map(str, self._files)]
        pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
        try:
            with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=quiet, text=True) as run:
                self._player = run
                if self._is_stopped:
                    run.kill()
                for line in run.stdout or ():
                    self._report(line.strip())
                has_failed = run.wait() != 0
        except OSError:
            has_failed = True
        if has_failed and not self._is_stopped:
            self._on_problem("The sound could not be played.")

    def _report(self, failure: str) -> None:
        if failure == sound_player.NO_DEVICE:
            self._on_problem("There is no audio device to play the sound on.")
        elif failure.isdecimal():
            suffix = self._files[int(failure)].suffix.lower()
            self._on_problem(f"This {suffix} file is not WAV, MP3, FLAC or Vorbis, or is damaged.")
