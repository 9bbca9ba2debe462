"""The keys and the memory for each kind of card, in a home with that kind alone."""

from collections.abc import Iterable
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from PIL import Image

from benchmarks import terminal_waits

CARDS = 100
LESSON = "- {lesson: Light NN, text: 'It **bends**: $$n = \\frac{c}{v}$$'}\n"
KINDS = {
    "flashcard": ("{q: What is NN?, a: A number.}", ""),
    "math": (r"{q: 'Is $\frac{a}{NN}$ **small**?', a: '$$\sum_i \frac{p_i}{NN}$$'}", ""),
    "cloze": ("{cloze: 'Number NN has {{c1::a gap}}.'}", ""),
    "typed": ("{q: Word NN?, typed: membrane}", "membrain"),
    "list": ("{q: Layers NN?, all_of: [ecto, meso, endo]}", "meso, endo, ecto"),
    "code": ("{q: Rows NN?, code: 'df[df.x > 5]'}", "df[df.x>5]"),
    "choice": ("{q: Pick NN?, choices: [red, green, blue, grey], answer: red}", "1"),
    "order": ("{q: Sort NN?, order: [first, second, third]}", "12"),
    "number": ("{q: Share NN?, number: 0.75}", "3/4"),
    "unit": ("{q: Force NN?, number: 1500, unit: N}", "1.5 kN"),
    "algebra": ("{q: Variance NN?, expression: p*(1-p)}", "p-p^2"),
    "formula": ("{q: 'NN + {{a}}?', given: {a: {from: 2, to: 90}}, formula: NN + a}", "1"),
    "solver": ("{solver: precision-recall-f1, id: cNN}", "0.5"),
    "parts": (
        "{q: 'Cart NN: {{m}} kg.', given: {m: {from: 2, to: 9}}, parts: ["
        "{q: Force?, name: f, formula: 2 * m, unit: N}, {q: Work?, formula: 3 * f, unit: J}]}",
        "1\r3",
    ),
    "plot": ("{q: Sketch NN?, a: So., plot: {x: [0, 4], curves: {fit: x^2 + NN}}}", ""),
    "occlusion": (
        "{picture: cell.png, q: Part NN?, masks: [{label: wall, box: [0.NN, 0.1, 0.1, 0.1]}]}",
        "",
    ),
    "under a lesson": ("{q: What is NN?, a: A number.}", ""),
}
"""A card, with NN for its number, and what is typed to answer it."""


def make_home(home: Path, kind: str) -> None:
    (decks := home / "decks").mkdir()
    Image.effect_mandelbrot((800, 600), (-2, -1.1, 1, 1.1), 40).save(decks / "cell.png")
    entries = []
    for number in range(CARDS + 1):
        lesson = LESSON if kind == "under a lesson" and number % 10 == 0 else ""
        entries.append(f"{lesson}- {KINDS[kind][0]}\n".replace("NN", str(number + 100)))
    (decks / "kind.yaml").write_text("".join(entries))
    (home / "settings.toml").write_text(f'hidden_decks = ["ml"]\nnew_cards_per_day = {CARDS + 1}\n')


def main(folder: Path, kinds: Iterable[str] = KINDS) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _, floor = terminal_waits.floor_keys(folder, 10)
    print(f"{'Median and 99th percentile, ms':32}{'grade':>12}{'answer':>12}  MB above the floor")
    for kind in kinds:
        with TemporaryDirectory(dir=folder) as scratch:
            make_home(home := Path(scratch), kind)
            terminal_waits.start_seconds(terminal_waits.SWOTUP, home, "All decks")
            *waits, memory = terminal_waits.study(home, CARDS, KINDS[kind][1])
        tails = [(median(keys), quantiles(keys, n=100, method="inclusive")[98]) for keys in waits]
        times = "".join(f"{middle * 1000:7.1f}{tail * 1000:5.0f}" for middle, tail in tails)
        print(f"  {kind:30}{times}{memory - floor:8.0f}", flush=True)
