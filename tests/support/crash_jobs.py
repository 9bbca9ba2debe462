"""Jobs for other processes. Each tells its parent what has been saved, through `pipe`."""

import gc
import os
import pkgutil
import random
import shutil
import signal
from importlib import import_module
from itertools import count
from pathlib import Path

from swotup import Collection, Grade, deckfile, services, storage
from swotup.cli.signals import orderly_exit
from swotup.model.notes import Flashcard
from swotup.services.editing import notes
from swotup.services.library import discovery
from swotup.services.review.session import StaleCard
from swotup.services.transfer import importer
from swotup.storage import migrations
from tests.support.clock import FixedClock

# The fork server imports this module once, which spares each child the lazy imports.
for package in (services, storage, deckfile):
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)
for name in (
    "sqlalchemy.dialects.sqlite",
    "swotup.questions.build",
    "chardet",
    "tomllib._re",
    "urllib.request",
    "importlib.resources.readers",
    "encodings.mac_roman",
    "_strptime",
):
    import_module(name)


def run(job, home, pipe):
    # Collecting garbage would copy every page of the fork server's memory.
    gc.disable()
    discovery.BUNDLED = Path(home, "no-course")
    job(Path(home), pipe)


def study(home, pipe):
    collection = Collection(home, FixedClock())
    card_ids = collection.find()
    while True:
        session = collection.drill(random.sample(card_ids, 3))
        while card := session.next():
            session.grade(random.choice(list(Grade)))
            pipe.send(card.id)


def edit(home, pipe):
    collection = Collection(home, FixedClock())
    card = collection.cards("deck:d")[0]
    for number in count(int(card.note.hint or 0) + 1):
        note = Flashcard(question=card.question, answer=card.answer, hint=str(number))
        notes.edit(collection, collection.card(card.id), note)
        pipe.send(number)


def import_table(home, pipe):
    collection = Collection(home, FixedClock())
    table = home.parent / f"t{os.getpid()}.csv"
    for number in count():
        name = f"{table.stem}-{number}"
        table.write_text("".join(f"{name} {row},answer {row}\n" for row in range(5)))
        importer.import_file(collection, table, f"imported/{name}")
        pipe.send(f"imported/{name}")


def migrate(home, pipe):
    """Plays one later release after another, each of which rebuilds the log's table."""

    def rebuild(connection, progress):
        for statement in (
            "CREATE TABLE moved AS SELECT * FROM reviews",
            "DELETE FROM reviews",
            "INSERT INTO reviews SELECT * FROM moved",
            "DROP TABLE moved",
        ):
            connection.exec_driver_sql(statement)

    for version in count(migrations.VERSION + 1):
        migrations.STEPS, migrations.VERSION = (*migrations.STEPS, rebuild), version
        Collection(home, FixedClock()).close()
        pipe.send(version)


def upgrade(home, pipe):
    """Opens one copy after another of a home from release 0.1.0."""
    for number in count():
        folder = home.parent / f"copy-{os.getpid()}-{number}"
        shutil.copytree(home, folder.with_name(f"unfinished-{folder.name}")).rename(folder)
        Collection(folder, FixedClock()).close()
        shutil.rmtree(folder.rename(folder.with_name(f"done-{folder.name}")))
        pipe.send(number)


def race(home, pipe):
    """Studies all of today's cards, once its parent says so."""
    pipe.recv()
    with Collection(home, FixedClock()) as collection:
        session, graded = collection.study(new_limit=1000), []
        while card := session.next():
            try:
                session.grade(Grade.GOOD)
                graded.append(card.id)
            except StaleCard:
                pass
    pipe.send(graded)


def get_a_signal_while_finishing(home, pipe):
    def finish():
        signal.raise_signal(signal.SIGTERM)
        pipe.send("finished")

    with orderly_exit(finish):
        pass


def study_with_no_right_to_write(home, pipe):
    if os.geteuid() == 0:
        # Permissions do not bind root.
        os.setuid(65534)
    try:
        session = Collection(home, FixedClock()).study()
        session.next()
        pipe.send(session.grade(Grade.GOOD))
    except Exception as error:
        pipe.send(error)
