"""Model-labelled answers. In the file, a JSON integer is a count and 1.0 is a real number."""

import json
from pathlib import Path
from random import Random

import pytest

from swotup.model.notes import Number, Typed
from swotup.questions.build import make_question

LINES = Path(__file__).with_name("marking_cases.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("case", [json.loads(line) for line in LINES], ids=lambda case: case["why"])
def test_verdict_is_the_labelled_one(case):
    if case["kind"] == "text":
        note = Typed(accepted=tuple(case["expected"]), lenient=True)
    else:
        note = Number(
            number=json.loads(json.dumps(case["expected"]), parse_int=str, parse_float=str)
        )
    assert make_question(note, 0, Random(0)).marker.mark(case["typed"]).outcome == case["verdict"]
