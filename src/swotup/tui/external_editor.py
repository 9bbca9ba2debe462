"""Hands the terminal to the user's editor, and takes it back."""

from textual.app import SuspendNotSupported

from swotup.display.views.deck_check import check_file
from swotup.errors import UserError
from swotup.model.formatting import plural
from swotup.services.editing.external_editor import open_in_editor
from swotup.tui.base import Page
from swotup.tui.dialogs import Confirm


def edit_deck(page: Page, name: str, line: int | None = None) -> None:
    """Opens the deck in the user's editor, then offers to reopen it at its first error."""
    path = failure = ""
    try:
        with page.app.suspend():
            # An exception that left this block would leave the screen suspended.
            try:
                path = open_in_editor(page.collection, name, line)
            except UserError as error:
                failure = str(error)
            except KeyboardInterrupt:
                failure = "The editor was interrupted."
    except SuspendNotSupported:
        failure = f"An editor cannot open here. Use `swotup edit {name}`."
    page.app.refresh(layout=True)
    page.reload()
    if failure:
        page.show_error(failure)
        return
    problems, usable = check_file(path)
    errors = [problem for problem in problems if not problem.warning]
    if not errors or name not in page.collection.library.decks:
        page.show_notice(f"{name}: {plural(usable, 'card')}.")
        return

    def reopen(agreed: bool | None) -> None:
        if agreed:
            edit_deck(page, name, errors[0].line)

    text = f"Line {errors[0].line}: {errors[0].message}"
    title = f"{plural(len(errors), 'error')} in {name}"
    page.app.push_screen(Confirm(title, text, yes="Reopen there"), reopen)
