"""A box that holds the keys while a change is saved."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.widgets import Static

from swotup.tui.page import Dialog


class Working(Dialog[None]):
    """Runs `work` in a thread, tells the sentence that it returns, and closes."""

    DEFAULT_CSS = "Working #dialog { width: 30; padding: 1 2; }"
    KEYS = ""

    def __init__(self, work: Callable[[], str]) -> None:
        super().__init__()
        self._work = work
        self._is_done = False

    def body(self) -> ComposeResult:
        yield Static("Saving…")

    def on_mount(self) -> None:
        self.background(self._run, self._finish)

    def on_screen_resume(self) -> None:
        # The command palette may have been on top when the work ended.
        if self._is_done and self.is_active:
            self.dismiss(None)

    def action_back(self) -> None:
        """The work cannot be stopped half way."""

    action_help = action_back

    def _run(self) -> None:
        with self.attempt():
            self.tell(self._work())

    def _finish(self, _: None) -> None:
        self._is_done = True
        self.on_screen_resume()
