"""Hands the terminal to the user's editor, and takes it back."""

from textual.app import SuspendNotSupported

from swotup.display.checking import check_file
from swotup.model.errors import UserError
from swotup.model.wording import count
from swotup.study.editor import open_in_editor
from swotup.tui.dialogs import Confirm
from swotup.tui.page import Page


def edit_deck(page: Page, name: str, line: int | None = None) -> None:
    """Afterwards, offers to reopen the deck at its first error."""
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
        page.tell(failure, error=True)
        return
    problems, usable = check_file(path)
    errors = [problem for problem in problems if not problem.warning]
    if not errors or name not in page.collection.library.decks:
        page.tell(f"{name}: {count(usable, 'card')}.")
        return

    def reopen(agreed: bool | None) -> None:
        if agreed:
            edit_deck(page, name, errors[0].line)

    text = f"Line {errors[0].line}: {errors[0].message}"
    title = f"{count(len(errors), 'error')} in {name}"
    page.app.push_screen(Confirm(title, text, yes="Reopen there"), reopen)
