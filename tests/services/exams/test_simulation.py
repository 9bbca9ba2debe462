from benchmarks.planning.case import Case
from benchmarks.planning.product import Product
from benchmarks.planning.rivals import Anki


def test_a_small_simulated_exam_leaves_far_less_forgotten_than_anki_does():
    case = Case("default", minutes=4, days=10, cards=60)
    anki = max(Anki(case, pace, first).score() for pace in (7, 12, 20) for first in (False, True))
    result = Product(case).run()
    assert 100 - result.score < 0.6 * (100 - anki)
    assert result.low < result.score < result.high <= result.low + 20
