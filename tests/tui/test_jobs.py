from functools import partial
from threading import Event

from swotup.errors import UserError
from swotup.tui.base import Page
from tests.support.screens import screen_text, settle, showing


def refuse():
    raise UserError("The disk is full.")


async def test_only_the_latest_read_reports_back_and_errors_become_notices(collection):
    results, second_is_done = [], Event()
    async with showing(collection, Page) as pilot:
        jobs = pilot.app.screen.jobs
        jobs.run(second_is_done.wait, results.append)
        jobs.run(lambda: second_is_done.set() or "second", results.append)
        await settle(pilot)
        jobs.run(refuse, results.append)
        await settle(pilot)
        assert "The disk is full." in screen_text(pilot)
    assert results == ["second"]


async def test_saves_run_in_order_and_a_failure_is_kept_when_the_screen_closes(collection):
    saved, may_start = [], Event()
    async with showing(collection, Page) as pilot:
        page = pilot.app.screen
        for work in (may_start.wait, partial(saved.append, 1), refuse, partial(saved.append, 2)):
            page.jobs.run(work, lambda _: None, saves=True)
        page.workers.cancel_node(page)
        may_start.set()
    assert saved == [1, 2]
    assert collection.background.notices == ["A change was not saved. The disk is full."]
