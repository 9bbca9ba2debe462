"""The `swotup` command. It imports a subcommand only to run it."""

import gc
import sys
from importlib import import_module

import click

from swotup import __version__
from swotup.cli.output import set_up_streams
lazy from swotup.cli.errors import report_error
lazy from swotup.cli.opening import has_terminal, open_collection
lazy from swotup.tui import app

COMMANDS = {
    "study": ("study", "Study today's due and new cards."),
    "practice": ("study", "Practise any cards, weakest first; the schedule stays."),
    "read": ("read", "Read the decks' lessons."),
    "quiz": ("quiz", "Sit a mock exam."),
    "exam": ("exam", "Set, show or clear an exam date."),
    "solve": ("solve", "List the calculations, or work one through."),
    "decks": ("decks", "List the decks, with today's counts."),
    "cards": ("cards", "List or search the cards."),
    "bury": ("reschedule", "Put cards off until tomorrow."),
    "due": ("reschedule", "Set the due date of cards."),
    "postpone": ("reschedule", "Move due dates later, for a holiday."),
    "spread": ("reschedule", "Spread a backlog over some days."),
    "undo": ("reschedule", "Take back the last change to due dates or to a whole deck."),
    "stats": ("stats", "Show statistics."),
    "new": ("editing", "Make a deck, with examples."),
    "add": ("editing", "Add a card to a deck."),
    "edit": ("editing", "Open a deck in your editor."),
    "deck": ("deck", "Rename, merge, delete or undelete a deck or a folder."),
    "check": ("check", "Print every problem in the decks."),
    "import": ("transfer", "Bring cards from Anki, a spreadsheet, Moodle or your notes."),
    "export": ("transfer", "Write a deck as .apkg, .zip or .csv."),
    "sync": ("sync", "Merge progress through a shared folder."),
    "backup": ("backup", "Back up your progress and decks."),
    "restore": ("backup", "Bring back a backup."),
}
"""For each command, the module that defines `NAME_command`, and its line in the help."""


def _load_command(name: str) -> click.Command:
    module, _ = COMMANDS[name]
    command: click.Command = getattr(
        import_module(f"swotup.cli.commands.{module}"), f"{name}_command"
    )
    return command


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load_command(cmd_name) if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="swotup", message="%(prog)s %(version)s")
@click.pass_context
def swotup(context: click.Context) -> None:
    """Spaced repetition and mock exams in the terminal. With no command: the home screen."""
    if context.invoked_subcommand is None:
        if has_terminal():
            with open_collection(sync=False) as collection:
                app.run(collection)
        else:
            context.invoke(_load_command("decks"))


def run() -> None:
    """Runs the command line, and exits with its status."""
    # Loading makes many objects and hardly any garbage.
    gc.set_threshold(200_000)
    set_up_streams()
    try:
        # On Windows, click would expand the *, ~ and $x in a card's text.
        swotup(prog_name="swotup", windows_expand_args=False)
    except Exception as error:
        report_error(error)
        sys.exit(1)
