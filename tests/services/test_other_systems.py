"""What Windows, macOS and cloud folders do, as far as it can be simulated."""

import ctypes
import sqlite3
import sys
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import click
import pytest

from swotup import Collection
from swotup.cli.signals import orderly_exit
from swotup.deckfile import disk
from swotup.storage.integrity import read_only_uri
from tests.support.studying import flashcards, sit


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\a b.db"), "file:////server/share/a%20b.db"),
        (PureWindowsPath(r"C:\Zoë\x.db"), "file:///C:/Zo%C3%AB/x.db"),
        (PurePosixPath("/a?#%/x.db"), "file:///a%3F%23%25/x.db"),
    ],
)
def test_a_database_uri_has_no_host(path, uri):
    assert read_only_uri(path) == f"{uri}?mode=ro"


def test_windows_does_not_expand_card_text(cli, monkeypatch):
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(click.core.os) | {"name": "nt"}))
    monkeypatch.setenv("x", "expanded")
    cli("add", "d", "$x", "~")
    assert '"question": "$x"' in cli("cards", "--json").stdout


@pytest.mark.parametrize(("refusals", "exit_code"), [(2, 0), (3, 1)])
def test_a_file_that_a_scanner_holds_is_tried_again(cli, monkeypatch, refusals, exit_code):
    cli("add", "d", "one", "1")
    replace, errors = Path.replace, [PermissionError(13, "in use")] * refusals

    def held(path, target):
        if errors and target.name == "d.yaml":
            raise errors.pop()
        return replace(path, target)

    monkeypatch.setattr(disk, "RETRY_SECONDS", (0, 0))
    monkeypatch.setattr(Path, "replace", held)
    assert cli("add", "d", "two", "2").exit_code == exit_code


def test_closing_the_windows_console_finishes_once_and_ctrl_c_does_not(monkeypatch):
    handlers, finished = {}, []
    kernel = SimpleNamespace(SetConsoleCtrlHandler=lambda call, add: handlers.update({add: call}))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        with orderly_exit(lambda: finished.append(True)):
            handlers[True](0)
            assert not finished
            handlers[True](2)
            assert finished
    assert (len(finished), handlers[False]) == (1, handlers[True])


def test_commits_ask_for_a_full_fsync(collection):
    with collection.database.read() as transaction:
        assert transaction.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_no_sync_file_is_touched_under_the_write_lock(
    collection, write_deck, tmp_path, monkeypatch
):
    write_deck("d", flashcards(2))
    sit(collection)
    collection.sync(tmp_path / "shared")
    other, touched = Collection(tmp_path / "other", collection.clock), set()

    def watch(name):
        operation = getattr(Path, name)

        def watched(path, *arguments, **options):
            if path.suffix == ".gz":
                with closing(sqlite3.connect(other.home.database, timeout=0)) as connection:
                    connection.execute("BEGIN IMMEDIATE")
                touched.add(name)
            return operation(path, *arguments, **options)

        monkeypatch.setattr(Path, name, watched)

    with other:
        other.suspend(["a card"])
        watch("open")
        watch("stat")
        assert other.sync(tmp_path / "shared")[:2] == (2, 1)
    assert touched == {"open", "stat"}
