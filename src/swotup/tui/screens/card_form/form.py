"""The form that adds and edits cards, with a preview."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.suggester import SuggestFromList
from textual.widgets import Input, Label, Select, TextArea
from textual.widgets.text_area import Edit, EditResult

from swotup.cardtext import cloze
from swotup.cardtext.markdown import media_link
from swotup.display.safe import clean, plain
from swotup.errors import UserError
from swotup.exchange import media
from swotup.model.card import Card
from swotup.model.formatting import plural
from swotup.model.notes import AnyNote, Mask
from swotup.services.editing import notes
from swotup.services.editing.deck_writer import media_copier
from swotup.services.editing.notes import DeckChange
from swotup.services.library.deck_media import discard_unused, typed_path
from swotup.services.review.media import locate_media
from swotup.tui.base import Page
from swotup.tui.dialogs import Ask, Confirm
from swotup.tui.screens.card_form import fields
from swotup.tui.screens.card_form.fields import BOXES, LABELS, FormKind, FormValues, Incomplete
from swotup.tui.screens.card_form.mask_editor import MaskEditor
from swotup.tui.screens.card_form.preview import render_preview
from swotup.tui.widgets.rich_view import RichView

_TYPE_IN_CHOICES = (
    ("Typing: as the deck says", None),
    ("Typing: I type the answer", True),
    ("Typing: no, I mark myself", False),
)


class _Box(TextArea):
    """A text box that reports an edit at once. Textual's message comes two frames later."""

    def __init__(self, text: str, id: str, on_edit: Callable[[], None]) -> None:
        super().__init__(text, id=id, highlight_cursor_line=False)
        self.cursor_blink = False
        self._on_edit = on_edit

    def edit(self, edit: Edit) -> EditResult:
        result = super().edit(edit)
        self._on_edit()
        return result


class CardForm(Page):
    """Edits `card`, or adds cards to `deck` until closed. Dismisses with True if it saved any."""

    HELP = (
        "Type the card as you want it shown: nothing needs quotes. Tab moves to the next box, and "
        "Enter starts a new line. Text is Markdown, with $math$. A deck name that is new makes a "
        "new deck. In a list, | stands between the names of one item. "
        "The kind YAML takes any card of the deck format. A formula card's values are "
        "ranges (m = 2 to 9, v = 1 to 5 step 0.5), choices (k = 2 or 5), constants (g = 9.81), "
        "steps (w = m * g) and conditions (m > k)."
    )
    DEFAULT_CSS = """
    CardForm {
        #choices { height: 1; margin: 1 2 0 2; }
        #choices Label { color: $text-muted; padding-right: 1; }
        #deck { width: 1fr; margin-right: 2; }
        #kind { width: 16; }
        #type-in { margin: 0 1 0 2; }
        #panes { margin: 1 1 0 1; width: 1fr; }
        #boxes { width: 1fr; scrollbar-gutter: stable; }
        TextArea { height: auto; max-height: 12; }
        #yaml { height: 1fr; max-height: 100%; }
        #preview {
            width: 1fr;
            padding-left: 1;
            border: round $foreground 30%;
            border-title-color: $text-muted;
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "save", "Save", priority=True),
        Binding("tab", "app.focus_next", "Next box"),
        Binding("ctrl+t", "next_kind", "Kind", tooltip="Change the kind of card"),
        Binding("ctrl+g,f8", "gap", "Gap", tooltip="Hide the selected text, as a cloze"),
        Binding("ctrl+g,f8", "masks", "Masks", tooltip="Draw the masks over the picture"),
        Binding("f3,ctrl+l", "attach", "Picture", tooltip="Choose a picture or a sound to copy in"),
        Binding("f1,f12", "help", "Help"),
    ]
    AUTO_FOCUS = ""

    def __init__(
        self, card: Card | None = None, deck: str | None = None, picture: str = ""
    ) -> None:
        super().__init__()
        self.title = "Edit card" if card else "Add cards"
        self._card = card
        self._base = card.note if card else None
        self._initial = fields.form_values(card.note) if card else FormValues()
        if picture:
            self._initial = FormValues(FormKind.OCCLUSION, picture=picture)
        self._attached: dict[str, Path] = {}
        """The copy of each file that was chosen, by the path that the boxes give it."""
        self._copies: list[Path] = []
        self._kind = self._initial.kind
        self._previewed = self._initial
        self._saved_count = 0
        self._unsaved: list[tuple[FormValues, AnyNote | None]] = []
        self._is_leaving = False
        name = card.deck if card else deck or notes.default_deck(self.collection)
        self._deck = Input(
            clean(name),
            id="deck",
            compact=True,
            disabled=card is not None,
            suggester=SuggestFromList(list(map(clean, self.collection.library.decks))),
        )
        kinds = [(kind.value, kind) for kind in FormKind]
        self._kinds = Select(kinds, value=self._kind, allow_blank=False, compact=True, id="kind")
        self._type_in = Select(
            _TYPE_IN_CHOICES,
            value=self._initial.type_in,
            allow_blank=False,
            compact=True,
            id="type-in",
        )
        self._boxes = {
            box: _Box(getattr(self._initial, box), box, self._show_preview) for box in BOXES
        }
        self._preview = RichView("preview")

    def body(self) -> ComposeResult:
        yield Horizontal(Label("Deck"), self._deck, Label("Kind"), self._kinds, id="choices")
        boxes = VerticalScroll(*self._boxes.values(), self._type_in, id="boxes", can_focus=False)
        yield Horizontal(boxes, self._preview, id="panes")

    def on_mount(self) -> None:
        for box in self._boxes.values():
            box.move_cursor(box.document.end)
        self._lay_out()

    def reload(self) -> None:
        self._show_preview()

    def on_text_area_changed(self) -> None:
        # Undo and redo are no edits.
        if self._typed() != self._previewed:
            self._show_preview()

    def on_input_changed(self) -> None:
        name = self._deck.value.strip()
        self.sub_title = "" if name in self.collection.library.decks else "in a new deck"
        self._show_preview()

    def on_input_submitted(self) -> None:
        self._focus_first()

    def on_select_changed(self) -> None:
        self._change_kind(FormKind(str(self._kinds.value)))
        self.on_text_area_changed()

    def action_next_kind(self) -> None:
        kinds = list(FormKind)
        self._change_kind(kinds[(kinds.index(self._kind) + 1) % len(kinds)])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "masks":
            return self._kind == FormKind.OCCLUSION
        return action != "gap" or self._kind == FormKind.CLOZE

    def action_gap(self) -> None:
        """Turns the selected text into the next cloze gap."""
        box = self._boxes["question"]
        with self.catch_user_errors():
            number, hidden = max(cloze.numbers(box.text), default=0) + 1, box.selected_text
            end = box.replace(f"{{{{c{number}::{hidden}}}}}", *box.selection).end_location
            box.move_cursor(end if hidden else (end[0], end[1] - 2))
            self.set_focus(box)

    def action_attach(self) -> None:
        box = self.focused if isinstance(self.focused, _Box) else self._boxes["question"]

        def attach(typed: str | None) -> None:
            with self.catch_user_errors():
                if not typed:
                    return
                if self._kind == FormKind.OCCLUSION and box.id not in ("explanation", "hint"):
                    self._boxes["picture"].text = typed
                    self.action_masks()
                else:
                    box.replace(media_link(self._copy_in(typed_path(typed))), *box.selection)

        advice = "Type the file's path, or drop it here. It is copied beside the deck."
        self.app.push_screen(Ask("Picture or sound", advice, ()), attach)

    def action_masks(self) -> None:
        def done(masks: Sequence[Mask]) -> None:
            self._boxes["masks"].text = fields.masks_text(masks)
            self._show_preview()

        if not self._boxes["picture"].text.strip():
            self._focus_first()
            self.action_attach()
            return
        with self.catch_user_errors():
            path, masks = self._settle_picture(), fields.typed_masks(self._boxes["masks"].text)
            self.app.push_screen(MaskEditor(self._deck.value.strip(), path, masks, done))

    async def on_unmount(self) -> None:
        # The cards that are still being saved decide which copies are needed.
        await self.jobs.finish()
        discard_unused(self._copies, self.collection.library.decks.values())

    def _copy_in(self, file: Path) -> str:
        """Copies a file beside the deck, and returns its path from there."""
        copier = media_copier(self.collection, self._deck.value)
        path = copier.attach(file)
        self._attached[path] = copier.folder / path
        self._copies += copier.made
        return path

    def _settle_picture(self) -> str:
        """Returns the path of the masks' picture, which is copied in if it lies elsewhere."""
        box = self._boxes["picture"]
        path = box.text.strip()
        if media.kind(file := self._attached.get(path) or typed_path(path)) != "picture":
            raise UserError(f"{file.name} is not a picture.")
        is_beside = locate_media(self.collection, self._deck.value.strip(), path)
        if path in self._attached or not is_beside:
            box.text = path = self._copy_in(file)
        return path

    def _follow_deck(self, path: str) -> str | None:
        """Copies a chosen file beside the deck, which may be another by now. Returns a new name."""
        new = self._copy_in(self._attached[path]) if path in self._attached else path
        return None if new == path else new.removeprefix(f"{media.FOLDER}/")

    def action_save(self) -> None:
        with self.catch_user_errors():
            try:
                note = fields.note_from(self._typed(), self._base, thorough=True)
            except Incomplete as missing:
                self.set_focus(self._boxes[missing.box])
                raise
            if self._kind == FormKind.OCCLUSION and not self._is_untouched():
                note = replace(note, picture=self._settle_picture())
            note = media.relink_note(note, self._follow_deck)
            if self._card is None:
                self._add(note)
            elif not self.jobs.is_busy:
                self._edit(self._card, note)

    @property
    def holds_unsaved_work(self) -> bool:
        return bool(self._unsaved) or not self._is_untouched()

    def action_back(self) -> None:
        self._is_leaving = self.jobs.is_busy
        if self._is_leaving:
            return
        if not self.holds_unsaved_work:
            self._close()
        else:
            question = Confirm("Not saved", "Leave without saving this card?", yes="Leave")
            self.app.push_screen(question, lambda agreed: self._close() if agreed else None)

    def _close(self) -> None:
        # Help may have been opened while a card was being saved.
        while self in self.app.screen_stack[:-1]:
            self.app.pop_screen()
        if self._saved_count and self.app.screen_stack[1] is not self:
            self.dismiss(True)  # type: ignore[arg-type]
        else:
            super().action_back()

    def _add(self, note: AnyNote) -> None:
        """Saves the note and clears the boxes at once. If saving fails, its text comes back."""
        typed, base = self._typed(), self._base

        def done(outcome: DeckChange | UserError) -> None:
            if isinstance(outcome, UserError):
                self.sub_title = "not saved"
                self.show_error(outcome)
                self._unsaved.append((typed, base))
                self._is_leaving = False
            else:
                self._saved_count += outcome.cards
                self.sub_title = (
                    f"{plural(self._saved_count, 'card')} added to {outcome.saved[0].name}"
                )
            if self._unsaved and self._is_untouched():
                boxes, self._base = self._unsaved.pop(0)
                self._fill(boxes)
                self._kinds.value = self._kind
            if self._is_leaving:
                self.action_back()

        self.sub_title = "saving…"
        work = partial(notes.add, self.collection, self._deck.value, note)
        self.jobs.run(work, done, done, saves=True)
        self._base = None
        self._fill(FormValues(self._kind, tags=typed.tags, type_in=typed.type_in))
        self._initial = self._typed()

    def _edit(self, card: Card, note: AnyNote) -> None:
        def save(work: Callable[[], DeckChange]) -> None:
            self._show_saving(True)
            self.jobs.run(work, done, done, saves=True)

        def keep_both(agreed: bool | None) -> None:
            if agreed:
                save(partial(notes.add, self.collection, card.deck, replace(note, id="")))

        def done(outcome: DeckChange | UserError) -> None:
            self._show_saving(False)
            if isinstance(outcome, notes.Conflict):
                text = f"{outcome} Yours can be saved as a new card, so that neither is lost."
                self.app.push_screen(Confirm("Changed meanwhile", text, "Save as new"), keep_both)
            elif isinstance(outcome, UserError):
                self.show_error(outcome)
            else:
                self._saved_count = outcome.cards
                self._close()

        save(partial(notes.edit, self.collection, card, note))

    def _show_saving(self, is_saving: bool) -> None:
        self.sub_title = "saving…" if is_saving else ""
        for box in self._boxes.values():
            box.read_only = is_saving

    def _is_untouched(self) -> bool:
        return self._typed()._replace(kind=self._initial.kind) == self._initial

    def _typed(self) -> FormValues:
        texts = {name: box.text for name, box in self._boxes.items()}
        return FormValues(self._kind, type_in=self._type_in.selection, **texts)

    def _change_kind(self, kind: FormKind) -> None:
        if kind == self._kind:
            return
        typed = self._typed()
        with self.catch_user_errors():
            if kind == FormKind.YAML and typed != FormValues(typed.kind, type_in=typed.type_in):
                typed = fields.as_yaml(fields.draft_note(typed, self._base))
            elif self._kind == FormKind.YAML and typed.yaml.strip():
                note = fields.draft_note(typed)
                typed = fields.form_values(note)
                if typed.kind == FormKind.YAML:
                    raise UserError("This card can be edited as YAML only.")
                self._base = note
            self._fill(typed._replace(kind=kind))
        self._kinds.value = self._kind

    def _fill(self, boxes: FormValues) -> None:
        self._kind, self._type_in.value = boxes.kind, boxes.type_in
        for name, box in self._boxes.items():
            if box.text != (text := getattr(boxes, name)):
                box.text = text
                box.move_cursor(box.document.end)
        self._lay_out()

    def _lay_out(self) -> None:
        for name, box in self._boxes.items():
            box.display = name in LABELS[self._kind]
            box.border_title = plain(LABELS[self._kind].get(name, ""))
        self._type_in.display = self._kind in fields.KINDS_WITH_TYPE_IN
        self._focus_first()
        self.refresh_bindings()
        self._show_preview()

    def _focus_first(self) -> None:
        self.set_focus(self._boxes[next(iter(LABELS[self._kind]))])

    def _show_preview(self) -> None:
        self._previewed = typed = self._typed()
        ordinal = self._card.ordinal if self._card else None
        parts, cards = render_preview(typed, self._base, ordinal, dark=self.dark)
        self._preview.border_title = f"Preview, one of {cards} cards" if cards > 1 else "Preview"
        self._preview.deck = self._deck.value.strip()
        self._preview.show(parts)
