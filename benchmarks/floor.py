"""The floor: an empty Textual app that imports SQLAlchemy. Each key changes its one line."""

import sqlalchemy  # noqa: F401
from textual.app import App
from textual.widgets import Static


class Floor(App):
    presses = 0

    def compose(self):
        yield Static("ready")

    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"pressed {self.presses}")


Floor().run()
