import re
from pathlib import Path

import click
import msgspec
import pytest

from swotup.cli.main import COMMANDS, swotup
from swotup.model.settings import Settings

ROOT = Path(__file__).parent.parent
PAGES = {
    path: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented(name):
    pages = [text for text in PAGES.values() if f"swotup {name}" in text]
    assert pages
    for parameter in swotup.get_command(click.Context(swotup), name).params:
        if isinstance(parameter, click.Option):
            assert any(parameter.opts[0] in text for text in pages), parameter.opts[0]


def test_every_setting_is_documented_with_its_default():
    rows = re.findall(r"^\| `(\w+)` \| `(.*?)` \|", PAGES[ROOT / "docs/settings.md"], re.MULTILINE)
    defaults = msgspec.structs.asdict(Settings()).items()
    assert rows == [(name, msgspec.json.encode(value).decode()) for name, value in defaults]


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    for path, text in PAGES.items():
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", text, flags=re.DOTALL)
        for target in re.findall(r"\]\((?!http)([^)#]+)", prose):
            assert (path.parent / target).exists(), f"{path.name}: {target}"
        assert path.name == "README.md" or f"(docs/{path.name})" in PAGES[ROOT / "README.md"]


def test_the_python_example_runs(course, capsys):
    [example] = re.findall(r"```python\n(.*?)```", PAGES[ROOT / "docs/python.md"], re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out.endswith("2 reviews so far\n")
