import os
import subprocess
import sys

import pytest

REHEARSAL = """
import sys
from swotup import Collection
from swotup.services.library import discovery
from swotup.tui.preload import rehearse

discovery.BUNDLED /= "nothing"
with Collection() as collection:
    for card in collection.sample_cards():
        rehearse(card)
print(*sys.modules)
"""


@pytest.mark.parametrize(
    ("card", "needed"),
    [
        ("{q: Force, number: 15, unit: N}", set()),
        ("{q: chat, a: cat, type_in: true}", {"rapidfuzz"}),
        ("{solver: precision-recall-f1}", {"numpy"}),
    ],
)
def test_only_what_the_cards_need_is_loaded(collection, card, needed):
    deck = collection.home.decks / "mine.yaml"
    deck.write_text(f"- {{q: One, a: Two}}\n- {card}\n")
    os.utime(deck, (1e9, 1e9))  # A file that is just written is read again.
    collection.library.refresh()
    modules = subprocess.check_output([sys.executable, "-c", REHEARSAL], text=True).split()
    assert {"numpy", "pint", "rapidfuzz", "PIL"}.intersection(modules) == needed
