import base64
import io
import select
import socket
import struct
import zlib

import pytest
from PIL import Image, ImageColor

from swotup.errors import UserError
from swotup.exchange.pictures.load import ASKED, OTHER, load_picture, with_masks
from swotup.model.masks import Overlay
from swotup.model.notes import Shape
from swotup.services.review.media import locate_media, open_media

RED, WHITE = (255, 0, 0), (255, 255, 255)


def svg(folder, body, name="a.svg", before=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'
    (folder / name).write_text(f'{before}<svg {spaces} width="4cm" height="4cm">{body}</svg>')
    return folder / name


def colours(picture):
    return {colour for _, colour in picture.getcolors(1 << 20)}


def png_claiming(width, height):
    file = io.BytesIO()
    Image.new("1", (1, 1)).save(file, "PNG")
    data = file.getvalue()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize("suffix", ["png", "gif", "webp"])
def test_dark_ink_on_nothing_gets_white_paper(tmp_path, suffix):
    ink = Image.new("RGBA", (8, 8))
    ink.putpixel((0, 0), (0, 0, 0, 255))
    ink.save(path := tmp_path / f"a.{suffix}", lossless=True)
    assert colours(load_picture(path)) == {(0, 0, 0), WHITE}


def test_light_ink_on_nothing_gets_dark_paper(tmp_path):
    picture = load_picture(svg(tmp_path, '<rect width="50%" height="100%" fill="white"/>'))
    assert max(picture.getpixel((picture.width - 1, 0))) < 64


def test_a_photograph_is_turned_as_its_camera_says(tmp_path):
    photo, exif = Image.new("RGB", (40, 20), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 20, 20))
    exif[0x0112] = 6  # The left edge is the top.
    photo.save(tmp_path / "a.jpg", exif=exif)
    picture = load_picture(tmp_path / "a.jpg")
    assert picture.size == (20, 40)
    assert picture.getpixel((10, 5)) == pytest.approx(RED, abs=8)


def test_sixteen_bits_of_grey_are_not_clipped(tmp_path):
    Image.new("I;16", (2, 2), 257 * 100).save(tmp_path / "a.png")
    assert colours(load_picture(tmp_path / "a.png")) == {(100, 100, 100)}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "damaged"),
        (png_claiming(100, 100), "damaged"),
        (png_claiming(50_000, 50_000), "too large, at 50,000 × 50,000"),
        (png_claiming(1, 10_000_000), "too large"),
    ],
)
def test_a_bad_picture_is_explained(tmp_path, data, message):
    (tmp_path / "a.png").write_bytes(data)
    with pytest.raises(UserError, match=message):
        load_picture(tmp_path / "a.png")


def test_an_svg_that_would_take_minutes_is_stopped(tmp_path):
    noise = '<filter id="f"><feTurbulence baseFrequency="0.9" numOctaves="200"/></filter>'
    with pytest.raises(UserError, match="too much time"):
        load_picture(svg(tmp_path, noise + '<rect width="99" height="99" filter="url(#f)"/>' * 99))


def test_an_svg_reads_no_file_and_fetches_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("secret.png", "#secret.png"):
        Image.new("RGB", (4, 4), RED).save(name)
    inner = svg(tmp_path, f'<image href="{tmp_path}/secret.png" width="99" height="99"/>', "in.svg")
    Image.new("RGB", (1, 1), "blue").save(embedded := io.BytesIO(), "PNG")
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a.png"
        nested = f"data:image/svg+xml;base64,{base64.b64encode(inner.read_bytes()).decode()}"
        targets = [tmp_path / "secret.png", "secret.png", "#secret.png", inner, nested, url]
        body = "".join(
            f'<image {key}="{target}" width="9" height="9"/><use {key}="{target}"/>'
            f'<filter id="{key[0]}{n}"><feImage {key}="{target}"/></filter>'
            f'<rect width="9" height="9" fill="none" filter="url(#{key[0]}{n})"/>'
            for n, target in enumerate(targets)
            for key in ("href", "x:href")
        )
        kept = f"data:image/png;base64,{base64.b64encode(embedded.getvalue()).decode()}"
        body += f'<image href="{kept}" x="50" width="9" height="9"/><style>@import "{url}";</style>'
        found = colours(load_picture(svg(tmp_path, body, before=f'<!DOCTYPE svg SYSTEM "{url}">')))
        assert not select.select([server], [], [], 0)[0]
    assert RED not in found
    assert (0, 0, 255) in found


def test_masks_cover_their_shapes_and_the_answer_shows_through_any_other():
    picture = Image.new("RGB", (100, 100), "blue")
    asked = (Shape("ellipse", (0.1, 0.1, 0.4, 0.4)),)
    others = (Shape("polygon", (0, 0, 1, 0, 0, 1)),)
    front = with_masks(picture, Overlay(asked, others))
    back = with_masks(picture, Overlay(asked, others, revealed=True))
    assert front.getpixel((16, 30)) == ImageColor.getrgb(ASKED)
    assert back.getpixel((16, 30)) == back.getpixel((90, 90)) == (0, 0, 255)
    assert front.getpixel((70, 10)) == back.getpixel((70, 10)) == ImageColor.getrgb(OTHER)


@pytest.mark.parametrize("name", ["a.svg", "disguised.png"])
def test_a_viewer_gets_an_svg_as_a_png(tmp_path, monkeypatch, name):
    path, opened = svg(tmp_path, "<script>alert(1)</script>", name), []
    load_picture(path)
    monkeypatch.setattr("subprocess.Popen", lambda command, **_: opened.append(command[1]))
    open_media(path)
    assert opened[0].read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("deck", ["bio/cells", "../new"])
def test_a_card_names_no_file_outside_its_folder(collection, write_deck, tmp_path, deck):
    folder = write_deck("bio/cells", "a: b").parent
    collection.library.refresh()
    for place in (tmp_path, folder, folder.parents[1]):
        (place / "a.png").touch()
    (folder / "link.png").symlink_to(tmp_path / "a.png")
    (folder / "out").symlink_to(tmp_path)
    assert bool(locate_media(collection, deck, "a.png")) == (deck == "bio/cells")
    for path in ("../../a.png", str(tmp_path / "a.png"), "link.png", "out/a.png"):
        assert locate_media(collection, deck, path) is None
