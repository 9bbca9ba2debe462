"""`swotup sync`."""

from pathlib import Path

import click

from swotup.cli.opening import open_collection, progress_bar
from swotup.cli.output import result, tell
from swotup.model.formatting import plural


@click.command()
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
@click.option("--off", is_flag=True, help="Stop syncing by itself. Nothing is deleted.")
def sync_command(folder: Path | None, off: bool) -> None:
    """Merge progress through a folder that your computers share.

    The folder is remembered, and swotup then syncs by itself when it starts and ends.
    """
    with open_collection(sync=False) as collection:
        if off:
            collection.change_settings(sync_folder="")
            tell("Syncing is off.")
            return
        with progress_bar("Syncing") as progress:
            report = collection.sync(folder, progress)
        result(f"Received {plural(report.received, 'event')}, and sent {report.sent:,}.")
        for line in report.skipped:
            tell(line)
