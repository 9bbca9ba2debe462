import ast
from collections import Counter
from pathlib import Path

SOURCES = list((Path(__file__).parent.parent / "src").rglob("*.py"))


def test_no_two_public_classes_share_a_name():
    names = Counter(
        node.name
        for path in SOURCES
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert names["Collection"] == 1
    assert [name for name, uses in names.items() if uses > 1] == []


def test_no_folder_but_the_calculations_holds_over_25_files():
    sizes = Counter(path.parent for path in SOURCES if path.parent.name != "calculations")
    assert max(sizes.values()) <= 25, sizes.most_common(1)
