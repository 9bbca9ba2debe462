from collections import Counter
from zipfile import ZipFile

from swotup import Collection, Grade
from swotup.model.events import Review
from swotup.services.library import discovery
from swotup.services.transfer.course import FIRST_COURSE


def studied_ids(collection):
    """Each note's id, once for each of its studied cards."""
    return Counter(card.note.id for card in collection.cards() if card.state.reviews)


def test_cards_that_moved_or_changed_kind_keep_their_history(course, tmp_path, clock, monkeypatch):
    with ZipFile(FIRST_COURSE) as archive:
        archive.extractall(tmp_path / "first")
    with monkeypatch.context() as patch:
        patch.setattr(discovery, "BUNDLED", tmp_path / "first")
        with Collection(tmp_path / "old", clock) as old:
            old.record([(card.id, Review(Grade.GOOD)) for card in old.cards()])
            old.sync(tmp_path / "shared")
            expected = studied_ids(old)
    assert "jobs-of-the-three-sets" in expected
    with Collection(tmp_path / "new", clock) as new:
        new.sync(tmp_path / "shared")
        assert expected - studied_ids(new) == Counter()
    with Collection(tmp_path / "old", clock) as upgraded:
        assert expected - studied_ids(upgraded) == Counter()
        assert {card.state.reviews for card in upgraded.cards()} == {0, 1}
