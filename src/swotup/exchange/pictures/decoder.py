"""A program that turns the picture on its input into a PPM, or prints why it will not.

No header tells what an SVG or a crafted file will cost, so each picture gets a process of its own,
whose memory and time are capped. It imports nothing of swotup's, to start quickly.
"""

import io
import re
import signal
import sys
from contextlib import suppress
from typing import BinaryIO
lazy import resource
lazy from xml.etree import ElementTree

lazy import resvg_py
lazy from PIL import Image, ImageFont, ImageOps

REFUSED = 3
"""The exit status when the output is a message."""
TOO_COSTLY = "It takes too much time or memory to draw."
DAMAGED = "It is damaged, or is not PNG, JPEG, GIF, WebP, BMP or SVG."

LONGEST_SIDE = 2000
SVG_SIDE = 1400
MAX_BYTES = 64_000_000
MAX_SIDE = 30_000
MAX_MEGAPIXELS = {"PNG": 17, "GIF": 17, "BMP": 17, "WEBP": 13, "JPEG": 110}
MAX_PROGRESSIVE_MEGAPIXELS = 25
MAX_SCANS = 64
MAX_MEMORY = 240_000_000
MAX_SVG_SECONDS = 0.7
MAX_SECONDS = 3.0

_EMBEDDED = re.compile(r"data:image/(?:png|jpe?g|gif|webp);base64,")
_LINUX_FONTS = ("LiberationSerif-Regular", "DejaVuSans", "NotoSans-Regular", "FreeSans")
_SVG = "{http://www.w3.org/2000/svg}"


class Refused(Exception):
    """The picture is past a limit."""


def is_markup(file: BinaryIO) -> bool:
    """Says whether a file starts as XML or HTML does in any encoding, whatever its name says."""
    head = file.read(4096).replace(b"\0", b"")
    file.seek(0)
    start = head.lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n\f")
    # An MP4 starts with a length, which may read as "<".
    return bool(head) and start[:1] in (b"<", b"") and not head.startswith(b"<ftyp")


def _decode(file: BinaryIO) -> Image.Image:
    if file.seek(0, io.SEEK_END) > MAX_BYTES:
        raise Refused(f"It is over {MAX_BYTES // 10**6} MB. Save a smaller copy.")
    file.seek(0)
    if is_markup(file):
        _limit_time(MAX_SVG_SECONDS)
        file = io.BytesIO(_draw_svg(file))
    _limit_time(MAX_SECONDS)
    Image.MAX_IMAGE_PIXELS = None
    image: Image.Image = Image.open(file, formats=list(MAX_MEGAPIXELS))
    _check_size(image, file)
    scale = min(LONGEST_SIDE / max(image.size), 1)
    size = (max(round(image.width * scale), 1), max(round(image.height * scale), 1))
    image.draft("RGB", size)
    if image.mode.startswith("I"):  # Converting 16 bits of grey would clip them.
        image = image.point(lambda value: value / 257).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    image = image if image.mode == mode else image.convert(mode)
    image.thumbnail(size)
    with suppress(ValueError, SyntaxError, OSError):  # A damaged tag spoils no picture.
        ImageOps.exif_transpose(image, in_place=True)
    return _on_paper(image) if mode == "RGBA" else image


def _check_size(image: Image.Image, file: BinaryIO) -> None:
    # Phones save JPEGs with a second picture inside, which Pillow calls MPO.
    most = MAX_MEGAPIXELS.get(image.format or "", MAX_MEGAPIXELS["JPEG"])
    if image.info.get("progressive"):
        most = MAX_PROGRESSIVE_MEGAPIXELS
        file.seek(0)
        if file.read().count(b"\xff\xda") > MAX_SCANS:
            raise Refused(TOO_COSTLY)
    if image.width * image.height > most * 10**6 or max(image.size) > MAX_SIDE:
        raise Refused(
            f"It is too large, at {image.width:,} × {image.height:,} pixels. Save a smaller copy."
        )


def _draw_svg(file: BinaryIO) -> bytes:
    """Returns an SVG as a PNG, without anything that it links to outside itself."""
    root = ElementTree.parse(file).getroot()
    for element in root.iter():
        if not element.tag.startswith("{"):
            element.tag = _SVG + element.tag
        # To these two, even "#name" may be a file's name.
        reads_files = element.tag.endswith(("}image", "}feImage"))
        for name, target in list(element.attrib.items()):
            is_inside = _EMBEDDED.match(target) if reads_files else target.startswith("#")
            if name.endswith("href") and not is_inside:
                del element.attrib[name]
    has_text = root.find(f".//{_SVG}text") is not None
    return resvg_py.svg_to_bytes(
        svg_string=ElementTree.tostring(root, "unicode"),
        width=SVG_SIDE,
        height=SVG_SIDE,
        dpi=96,
        skip_system_fonts=not has_text,
        serif_family=_installed_font() if has_text else None,
    )


def _installed_font() -> str | None:
    """Returns a family for text whose own font is missing, which would otherwise be left out."""
    for name in _LINUX_FONTS if sys.platform == "linux" else ():
        with suppress(OSError):
            return ImageFont.truetype(f"{name}.ttf").getname()[0]
    return None


def _on_paper(image: Image.Image) -> Image.Image:
    """Returns a transparent picture on white, or on near black if it is drawn in light ink."""
    counts = image.convert("L").histogram(image.getchannel("A"))
    dark, light, total = sum(counts[:90]), sum(counts[220:]), sum(counts)
    is_light_ink = light > 0.02 * total and dark < 0.005 * total
    paper = Image.new("RGB", image.size, "#202020" if is_light_ink else "white")
    paper.paste(image, mask=image)
    return paper


def _limit_time(seconds: float) -> None:
    """Ends the process after that much more of the processor's time, which load does not change."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def main() -> int:
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # The user's own limit is lower.
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    try:
        _decode(sys.stdin.buffer).save(sys.stdout.buffer, "PPM")
    except Exception as error:
        message = {Refused: str(error), MemoryError: TOO_COSTLY}.get(type(error), DAMAGED)
        sys.stdout.buffer.write(message.encode())
        return REFUSED
    return 0


if __name__ == "__main__":
    sys.exit(main())
