import wave

import pytest

from swotup.services.review.sound import Playback
from swotup.tui.screens.quiz import QuizScreen
from swotup.tui.screens.study import StudyScreen
from tests.support.screens import screen_text, settle, showing

DECK = """
- {question: 'Which bird? ![](call.wav)', answer: 'wren ![](name.wav)'}
- {question: 'Spell it ![](word.wav)', typed: rhythm}
"""


def write_sound(path, seconds=0.01):
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(2 * int(8000 * seconds)))
    return path


@pytest.fixture
def birds(write_deck, collection):
    folder = write_deck("birds", DECK).parent
    for name in ("call", "name", "word"):
        write_sound(folder / f"{name}.wav")
    collection.library.refresh()
    return folder


@pytest.fixture
def played(monkeypatch):
    """The names of the sounds of each playback, with "stop" after those that were stopped."""
    log = []

    class Recorded:
        def __init__(self, files, on_problem):
            self.names = [file.stem for file in files]
            log.append(self.names)

        def stop(self):
            self.names += [] if "stop" in self.names else ["stop"]

    monkeypatch.setattr("swotup.tui.sounds.Playback", Recorded)
    return log


async def test_each_side_plays_when_it_shows_and_again_on_a_key(birds, collection, played):
    async with showing(collection, lambda: StudyScreen(collection.study())) as pilot:
        assert played == [["call"]]
        assert "r Play sound" in screen_text(pilot)
        await pilot.press("r", "space", "r", "3", "r", "f5")
        assert played == [
            *[["call", "stop"]] * 2,
            ["name", "stop"],
            ["call", "name", "stop"],
            ["word", "stop"],
            ["word"],
        ]
    assert played[-1] == ["word", "stop"]


async def test_with_the_setting_off_only_the_key_plays(birds, collection, played):
    collection.change_settings(play_sounds=False)
    async with showing(collection, lambda: StudyScreen(collection.study())) as pilot:
        await pilot.press("space")
        assert played == []
        await pilot.press("r")
        assert played == [["call", "name"]]


async def test_a_mock_exam_plays_the_questions_and_no_answer(birds, collection, played):
    quiz = collection.quiz("birds", count=2)
    async with showing(collection, lambda: QuizScreen(quiz)) as pilot:
        await pilot.press("f5", "tab")
    assert sorted({name for names in played for name in names}) == ["call", "stop", "word"]
    assert played[0] == played[1]


async def test_the_lack_of_a_device_is_told_once(birds, collection, monkeypatch, capfd):
    monkeypatch.setenv("SWOTUP_AUDIO", "webaudio")
    async with showing(collection, lambda: StudyScreen(collection.study())) as pilot:
        for is_told in (True, False):
            pilot.app.screen.playback.wait()
            await settle(pilot)
            assert ("no audio device" in screen_text(pilot)) == is_told
            pilot.app.clear_notifications()
            await pilot.press("space")
    assert capfd.readouterr().err == ""


def test_an_unknown_format_is_named_and_the_rest_play(tmp_path):
    (tmp_path / "a.m4a").write_bytes(b"\0\0\0\x20ftypM4A ")
    problems = []
    Playback([tmp_path / "a.m4a", write_sound(tmp_path / "b.wav")], problems.append).wait()
    assert problems == ["This .m4a file is not WAV, MP3, FLAC or Vorbis, or is damaged."]


def test_a_long_sound_stops_without_a_complaint(tmp_path):
    problems = []
    playback = Playback([write_sound(tmp_path / "long.wav", 600)], problems.append)
    playback.stop()
    playback.wait()
    assert problems == []
