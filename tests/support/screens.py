from contextlib import asynccontextmanager

from swotup.tui.app import SwotupApp


@asynccontextmanager
async def showing(collection, make_screen, size=(80, 24)):
    app = SwotupApp(collection, make_screen)
    try:
        async with app.run_test(size=size, notifications=True) as pilot:
            await settle(pilot)
            yield pilot
    finally:
        if app.failure:
            raise app.failure


async def settle(pilot):
    """Waits for background work, and for what it then draws."""
    await pilot.pause()
    while pilot.app.workers:
        await pilot.app.workers.wait_for_complete()
        await pilot.pause()
    await pilot.pause()


def screen_text(pilot):
    strips = pilot.app.screen._compositor.render_strips()
    return "\n".join(strip.text.rstrip() for strip in strips)
