import pytest

from swotup import Collection
from swotup.exchange.result import TableOptions
from swotup.services.transfer.importer import import_file


@pytest.fixture
def anki(tmp_path):
    from tests.exchange.anki_oracle import Anki

    opened = Anki(tmp_path / "anki")
    yield opened
    opened.col.close()


@pytest.fixture
def live(home):
    """A collection on the real clock, which is the only one that Anki has."""
    with Collection(home) as opened:
        yield opened


@pytest.fixture
def bring(collection, tmp_path):
    """Imports a file with this content, and returns the report."""

    def run(content, file="cards.csv", name="", **options):
        path = tmp_path / file
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return import_file(collection, path, name, TableOptions(**options))

    return run


@pytest.fixture
def pairs(collection):
    return lambda: [(card.question, card.answer) for card in collection.cards()]
