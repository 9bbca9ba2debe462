from swotup.tui.screens.import_ import ImportScreen
from tests.support.screens import screen_text, settle, showing


def test_import_prints_what_came_in_and_what_did_not(cli, tmp_path):
    (tmp_path / "a.txt").write_text("x>>odds>>3:1\ny>>[/]\x1b[31m")

    done = cli(
        "import", tmp_path / "a.txt", "--name", "s/w1", "--separator", ">>", "--columns", "2,3"
    )

    assert done.exit_code == 0
    assert done.stdout.startswith("Imported 1 card.\n  1  s/w1\n")
    assert 'Line 2, "y>>[/]": it has no answer.' in done.stdout


def test_a_missing_file_is_told_without_a_traceback(cli, tmp_path):
    done = cli("import", tmp_path / "none.csv")
    assert (done.exit_code, done.stdout) == (1, "")
    assert "none.csv" in done.stderr


def test_export_counts_the_cards(cli, write_deck, tmp_path):
    write_deck("stats", "mean: average")
    assert cli("export", "stats", tmp_path / "a.csv").stdout.startswith("Exported 1 card.")
    assert "mean,average" in (tmp_path / "a.csv").read_text(encoding="utf-8-sig")


async def test_the_screen_tells_a_fault_then_imports_and_studies(collection, tmp_path):
    (tmp_path / "my cards.txt").write_text("odds~3:1\n[/]")
    async with showing(collection, ImportScreen) as pilot:
        pilot.app.focused.value = f"'{tmp_path / 'my cards.txt'}' "
        await pilot.press("enter")
        await settle(pilot)
        assert "Nothing was imported." in screen_text(pilot)

        await pilot.press("tab", "tab", "~", "enter")
        await settle(pilot)
        assert "Would import 1 card." in screen_text(pilot)
        await pilot.press("enter")
        await settle(pilot)
        assert "Imported 1 card." in screen_text(pilot)
        assert 'Line 2, "[/]": it has no answer.' in screen_text(pilot)

        await pilot.press("ctrl+s")
        await settle(pilot)
        assert "odds" in screen_text(pilot)
