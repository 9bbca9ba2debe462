"""The `swotup` command. It imports a subcommand only to run it."""

import gc
import io
import sys
from importlib import import_module

import click

from swotup import __version__
lazy from swotup.cli.errors import report
lazy from swotup.cli.opening import has_terminal, open_collection
lazy from swotup.tui import app

COMMANDS = {
    "study": "Study today's due and new cards.",
    "practice": "Practise any cards, weakest first; the schedule stays.",
    "quiz": "Sit a mock exam.",
    "exam": "Set, show or clear an exam date.",
    "solve": "List the calculations, or work one through.",
    "decks": "List the decks, with today's counts.",
    "cards": "List or search the cards.",
    "stats": "Show statistics.",
    "new": "Make a deck, with examples.",
    "add": "Add a card to a deck.",
    "edit": "Open a deck in your editor.",
    "check": "Print every problem in the decks.",
    "import": "Bring cards from Anki, a table or Markdown.",
    "export": "Write a deck as .apkg or .csv.",
    "sync": "Merge progress through a shared folder.",
    "backup": "Back up your progress and decks.",
    "restore": "Bring back a backup.",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = "import_" if cmd_name == "import" else cmd_name
        command: click.Command = import_module(f"swotup.cli.commands.{module}").command
        command.name = cmd_name
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(
    cls=Commands,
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
            context.invoke(import_module("swotup.cli.commands.decks").command)


def run() -> None:
    # Loading makes many objects and hardly any garbage.
    gc.set_threshold(200_000)
    # It is None if the shell has closed it.
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        swotup(prog_name="swotup")
    except Exception as error:
        report(error)
        sys.exit(1)
