import ast
import re
from importlib import import_module
from pathlib import Path

import pytest
from textual.app import App
from textual.dom import DOMNode

import swotup.tui
from swotup.tui.textual_compat import QuietApp, run_binding

ROOT = Path(swotup.tui.__file__).parent
SOURCES = {
    ".".join(("swotup.tui", *path.relative_to(ROOT).with_suffix("").parts)): path.read_text("utf-8")
    for path in ROOT.rglob("*.py")
    if path.stem != "__init__"
}
NAMED_TUPLE_API = {"_fields", "_replace"}


class Counter(QuietApp):
    BINDINGS = (("a", "count"),)
    count = 0

    def action_count(self):
        self.count += 1


def fail():
    raise ValueError("secret card")


async def test_a_binding_has_run_when_run_binding_returns():
    async with Counter().run_test() as pilot:
        await run_binding(pilot.app, "a")
        assert pilot.app.count == 1


@pytest.mark.parametrize("start", [App.call_later, lambda app, f: app.run_worker(f, thread=True)])
async def test_a_crash_ends_the_app_and_is_kept_unprinted(start, capfd):
    app = QuietApp()

    async def crash(pilot):
        start(app, fail)

    await app.run_async(headless=True, auto_pilot=crash)
    assert (type(app.failure), app.return_code) == (ValueError, 1)
    assert "secret" not in "".join(capfd.readouterr())


def private_names_of_textual(module_name):
    """Those that the module imports, reads from another object, or inherits or overrides."""
    module, tree = import_module(module_name), ast.parse(SOURCES[module_name])
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("textual"):
            names.update(node.module.split("."), (alias.name for alias in node.names))
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) not in ("self", "super()"):
            names.add(node.attr)
        elif isinstance(node, ast.ClassDef):
            used = set(re.findall(r"(?:self\.|def )(\w+)", ast.unparse(node)))
            for base in getattr(module, node.name).__mro__:
                if base.__module__.startswith("textual"):
                    names |= used & {*vars(base), *base.__static_attributes__}
    return {name for name in names if re.match("_[^_]", name)} - NAMED_TUPLE_API


def test_only_textual_compat_uses_private_names():
    found = {name: used for name in SOURCES if (used := private_names_of_textual(name))}
    assert found == {
        "swotup.tui.textual_compat": {
            "_check_bindings",
            "_driver",
            "_handle_exception",
            "_move_page",
            "_xterm_parser",
        }
    }


def test_css_selectors_name_classes_and_ids_that_exist():
    widgets = {
        name: value
        for module in SOURCES
        for name, value in vars(import_module(module)).items()
        if issubclass(type(value), type) and issubclass(value, DOMNode)
    }
    strings = set(re.findall(r'"([\w-]+)"', "".join(SOURCES.values())))
    for widget in widgets.values():
        if widget.__module__.startswith("swotup"):
            selectors = " ".join(re.findall(r"([^{};]+)\{", vars(widget).get("DEFAULT_CSS", "")))
            assert set(re.findall(r"\b_?[A-Z]\w+", selectors)) <= widgets.keys()
            # "bar" is a part of Textual's ProgressBar.
            assert set(re.findall(r"#([\w-]+)", selectors)) <= strings | {"bar"}


def test_no_widget_shares_a_name_with_one_of_textuals():
    # CSS selects by class name, so Textual's styles would apply to ours.
    def subclasses(base):
        return {base}.union(*map(subclasses, base.__subclasses__()))

    for module in SOURCES:
        import_module(module)
    ours, theirs = (
        {node.__name__ for node in subclasses(DOMNode) if node.__module__.startswith(package)}
        for package in ("swotup", "textual")
    )
    assert "Bar" in theirs
    assert not ours & theirs
