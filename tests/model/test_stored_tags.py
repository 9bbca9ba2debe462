"""Databases, journals and sync folders hold these tags, so none may change."""

from typing import get_args

from swotup.model import query
from swotup.model.events import AnyPayload
from swotup.model.notes import AnyNote

EVENT_TAGS = {
    "Review": "review",
    "Undo": "undo",
    "Suspend": "suspend",
    "Reset": "reset",
    "LessonRead": "lessonread",
    "Buried": "buried",
    "DueSet": "dueset",
    "NewCardsPaused": "paused",
    "Renamed": "renamed",
    "Edited": "edited",
    "Accepted": "accepted",
    "ScheduleImported": "seeded",
    "MemoryImported": "memory",
    "ExamSet": "examset",
    "ExamCleared": "examcleared",
    "Fitted": "fitted",
    "QuizSet": "quizset",
    "QuizAnswer": "quizanswer",
    "QuizMark": "quizmark",
    "QuizEnd": "quizend",
}
NOTE_TAGS = {
    "AllOf": "list",
    "Flashcard": "flashcard",
    "Cloze": "cloze",
    "Occlusion": "occlusion",
    "Typed": "typed",
    "Code": "code",
    "Choice": "choice",
    "Order": "order",
    "Number": "number",
    "Solver": "solver",
    "Formula": "formula",
    "Parts": "parts",
    "Expression": "expression",
}


def tags(union):
    members = get_args(union.__value__)
    assert {member.__struct_config__.tag_field for member in members} == {"kind"}
    return {member.__name__: member.__struct_config__.tag for member in members}


def test_events_keep_their_stored_tags():
    assert tags(AnyPayload) == EVENT_TAGS


def test_notes_keep_their_stored_tags():
    assert tags(AnyNote) == NOTE_TAGS


def test_a_search_can_name_every_kind():
    assert set(query.KINDS) == set(NOTE_TAGS.values())
