"""The key after a grade, when each next card has a 12-megapixel photograph of its own."""

import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from PIL import Image

from benchmarks.terminal_waits import SWOTUP, peak_megabytes, press, running

CARDS = 8
SIZE = (4000, 3000)
READING_SECONDS = 1.0
SIGNS = {"blocks": "▀".encode(), "sixel": b"\x1bP0;1;0q", "kitty": b"\x1b_Ga=T"}


def photograph() -> Image.Image:
    """Detail, grain and a gradient, so that it compresses no better than a real one."""
    detail = Image.effect_mandelbrot(SIZE, (-2, -1.1, 1, 1.1), 40)
    gradient = Image.linear_gradient("L").resize(SIZE)
    return Image.merge("RGB", (detail, Image.effect_noise(SIZE, 30), gradient))


def grade_keys(home: Path, sign: bytes) -> tuple[list[float], int, float]:
    """The waits, how many of them ended with the picture drawn, and the peak memory."""
    waits, drawn = [], 0
    with running([*SWOTUP, "study", "photographs"], home, "What is") as (terminal, _):
        for _ in range(CARDS - 1):
            press(terminal, " ")
            while terminal.read(READING_SECONDS):
                pass
            before = len(terminal.raw)
            waits.append(press(terminal, "3"))
            drawn += sign in terminal.raw[before:]
        return waits, drawn, peak_megabytes(terminal)


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    photograph().save(original := folder / "photograph.jpg", quality=90)
    print(
        f"{'Grade key to a 12-megapixel photograph':40}{'median':>10}{'worst':>10}  drawn  memory"
    )
    for method, sign in SIGNS.items():
        with TemporaryDirectory(dir=folder) as scratch:
            home = Path(scratch)
            (decks := home / "decks").mkdir()
            for number in range(CARDS):
                shutil.copy(original, decks / f"{number}.jpg")
            cards = (f'- {{q: "What is this?\\n![]({n}.jpg)", a: {n}}}\n' for n in range(CARDS))
            (decks / "photographs.yaml").write_text("".join(cards))
            (home / "settings.toml").write_text(f'pictures = "{method}"\n')
            waits, drawn, memory = grade_keys(home, sign)
        times = f"{median(waits) * 1000:7.0f} ms{max(waits) * 1000:7.0f} ms"
        print(f"  {method:38}{times}{drawn:4}/{len(waits)}{memory:5.0f} MB", flush=True)
