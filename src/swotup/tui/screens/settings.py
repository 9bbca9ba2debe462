"""The settings, and the own limits of the deck or folder that was chosen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar, NamedTuple

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, OptionList, Static

from swotup.display.safe import clean, plain
from swotup.errors import UserError
from swotup.model.settings import DeckLimits
from swotup.services.setting_fields import SettingField, as_typed, setting_fields
from swotup.services.sync import remember_folder
from swotup.tui.base import Dialog, Page
from swotup.tui.dialogs import BusyDialog

_OWN_LIMIT = "For these decks alone. Studied with others, they also share the general limit."


class _Row(NamedTuple):
    field: SettingField
    deck: str = ""
    """The deck or folder whose own limit this is."""

    @property
    def label(self) -> str:
        words = self.field.name.replace("_", " ")
        return f"{self.deck}: {words}" if self.deck else words.capitalize()

    @property
    def default(self) -> object:
        return None if self.deck else self.field.default


class SettingsScreen(Page):
    TITLE = "Settings"
    HELP = """A change is saved at once. Changing a scheduling number works out all due dates again
        from your reviews, so changing it back loses nothing. For a deck's own limits, move to it
        on the home screen first."""
    DEFAULT_CSS = """
    SettingsScreen {
        align-horizontal: center;
        OptionList { height: 1fr; max-height: 100%; max-width: 104; text-wrap: nowrap; }
        #about { height: 2; max-width: 104; padding: 0 2; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "change", "Change", priority=True),
        Binding("d", "default", "Default", tooltip="Give this setting its default"),
        Binding("u,ctrl+z", "undo", "Undo", tooltip="Take back the last change"),
    ]

    def __init__(self, deck: str = "") -> None:
        super().__init__()
        self._deck = deck
        self._rows: list[_Row] = []
        self._earlier: list[tuple[_Row, object]] = []
        self._list, self._about = OptionList(), Static(id="about")

    def body(self) -> ComposeResult:
        yield self._list
        yield self._about

    def on_mount(self) -> None:
        fields = setting_fields()
        limits = [fields[name] for name in DeckLimits.__struct_fields__]
        others = [name for name in self.collection.settings.decks if name != self._deck]
        self._rows = [_Row(field, self._deck) for field in limits if self._deck]
        self._rows += map(_Row, fields.values())
        self._rows += [_Row(field, name) for name in others if name for field in limits]
        self.reload()

    def reload(self) -> None:
        place = self._list.highlighted or 0
        width = min(max(plain(row.label).cell_len for row in self._rows), 50) + 3
        self._list.set_options(self._draw(row, width) for row in self._rows)
        self._list.highlighted = place
        if (theme := self.collection.settings.theme) in self.app.available_themes:
            self.app.theme = theme
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "undo" or bool(self._earlier)

    def on_option_list_option_highlighted(self) -> None:
        row = self._current
        about = _OWN_LIMIT if row.deck else row.field.description
        default = "" if row.deck else f" Default: {as_typed(row.default) or 'none'}."
        self._about.update(plain(about + default, "dim"))

    def on_option_list_option_selected(self) -> None:
        self.action_change()

    def action_change(self) -> None:
        row = self._current
        field = row.field
        if field.name == "theme":
            field = field._replace(choices=tuple(sorted(self.app.available_themes)))
        self.app.push_screen(
            _ValueDialog(row._replace(field=field), self._value(row)), self._chosen
        )

    def action_default(self) -> None:
        self._chosen((self._current.default,))

    def action_undo(self) -> None:
        row, value = self._earlier[-1]
        self._list.highlighted = self._rows.index(row)
        self._save(row, value, self._earlier.pop)

    @property
    def _current(self) -> _Row:
        return self._rows[self._list.highlighted or 0]

    def _value(self, row: _Row) -> object:
        settings = self.collection.settings
        holder = settings.decks.get(row.deck, DeckLimits()) if row.deck else settings
        return getattr(holder, row.field.name)

    def _draw(self, row: _Row, width: int) -> Text:
        value, line = self._value(row), plain(row.label)
        line.truncate(width - 2, overflow="ellipsis")
        line.align("left", width)
        shown = "no limit of its own" if value is None else as_typed(value) or "none"
        return line + plain(shown, "" if value == row.default else "bold")

    def _chosen(self, answer: tuple[object] | None) -> None:
        row, before = self._current, self._value(self._current)
        if answer and answer[0] != before:
            self._save(row, answer[0], partial(self._earlier.append, (row, before)))

    def _save(self, row: _Row, value: object, saved: Callable[[], object]) -> None:
        """Saves in a job, since another scheduler replays every review."""
        collection, name = self.collection, row.field.name

        def work() -> str:
            if row.deck:
                decks = dict(collection.home.load_settings().decks)
                decks[row.deck] = replace(decks.get(row.deck, DeckLimits()), **{name: value})
                limited = {deck: own for deck, own in decks.items() if own != DeckLimits()}
                collection.change_settings(decks=limited)
            elif name == "sync_folder" and value:
                remember_folder(collection, Path(str(value)))
            else:
                collection.change_settings(**{name: value})
            saved()
            collection.library.refresh()
            return f"Saved: {row.label}."

        self.app.push_screen(BusyDialog(work))


class _ValueDialog(Dialog[tuple[object]]):
    """Asks for one setting's value, which it returns in a tuple, since None is a value too."""

    DEFAULT_CSS = """
    _ValueDialog Static { margin-top: 1; }
    _ValueDialog OptionList { max-height: 14; }
    """
    KEYS = "Enter saves, Esc cancels"

    def __init__(self, row: _Row, value: object) -> None:
        super().__init__()
        self.title = row.label
        self._row, self._value = row, value
        self._message = Static()

    def body(self) -> ComposeResult:
        field, value = self._row.field, self._value
        about = field.description
        if self._row.deck:
            about = "Leave it empty for no limit of its own."
        elif isinstance(value, tuple):
            about += " Put commas between them."
        elif isinstance(value, int | float) and not field.choices:
            about += f" Use {field.allowed}."
        self._message.update(plain(about))
        yield self._message
        if field.choices:
            options = OptionList(*(plain(as_typed(choice)) for choice in field.choices))
            options.highlighted = field.choices.index(value) if value in field.choices else 0
            yield options
        else:
            yield Input("" if value is None else clean(as_typed(value)))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss((self._row.field.choices[event.option_index],))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        is_cleared = self._row.deck and not event.value.strip()
        try:
            self.dismiss((None if is_cleared else self._row.field.parse(event.value),))
        except UserError as error:
            self._message.update(plain(str(error), "red"))
            event.input.select_all()
