import io
import struct

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps

from pokergrid.vision.errors import PhotoError, PhotoTooLargeError
from pokergrid.vision.native.decode import open_photo, small_jpeg

pillow_heif.register_heif_opener()

CORNERS = np.array([[[220, 30, 30], [30, 200, 30]], [[30, 30, 220], [230, 230, 230]]], np.uint8)
PICTURE = Image.fromarray(CORNERS).resize((96, 64), Image.Resampling.NEAREST)


def saved(image, kind, **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()


def assert_same(pixels, image):
    assert pixels.shape == (image.height, image.width, 3)
    assert np.abs(pixels.astype(int) - np.asarray(image.convert("RGB"))).mean() < 8


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_format_comes_upright(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    tagged = PICTURE.copy()
    tagged.info["exif"] = exif.tobytes()
    upright = ImageOps.exif_transpose(tagged)
    photo = open_photo(saved(tagged, kind, exif=exif.tobytes()))
    assert_same(photo.pixels, upright)
    assert photo.size == upright.size


@pytest.mark.parametrize(
    ("mode", "kind"), [("L", "JPEG"), ("CMYK", "JPEG"), ("RGBA", "PNG"), ("LA", "PNG"), ("P", "PNG"), ("RGBA", "WEBP")]
)
def test_modes(mode, kind):
    assert_same(open_photo(saved(PICTURE.convert(mode), kind)).pixels, PICTURE.convert(mode))


def test_sixteen_bits_are_scaled_not_clipped():
    grey = PICTURE.convert("L")
    assert_same(open_photo(saved(Image.fromarray(np.asarray(grey).astype(np.uint16) * 257), "PNG")).pixels, grey)


def test_mpo_gives_its_first_picture():
    assert_same(open_photo(saved(PICTURE, "MPO", save_all=True, append_images=[PICTURE.rotate(180)])).pixels, PICTURE)


def test_200_megapixels_are_decoded_small():
    photo = open_photo(saved(Image.new("L", (16320, 12240), 90), "JPEG"))
    assert (photo.size, photo.pixels.shape) == ((16320, 12240), (1530, 2040, 3))


@pytest.mark.parametrize(("marker", "progressive", "side"), [(b"\xff\xc0", False, 14500), (b"\xff\xc2", True, 7300)])
def test_the_header_alone_decides_that_a_photo_is_too_large(marker, progressive, side):
    data = saved(PICTURE, "JPEG", progressive=progressive)
    at = data.index(marker) + 5
    with pytest.raises(PhotoTooLargeError, match="megapixels"):
        open_photo(data[:at] + struct.pack(">HH", side, side) + data[at + 4 :])


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
@pytest.mark.parametrize("share", [0.02, 0.7])
def test_a_cut_off_photo(kind, share):
    data = saved(Image.effect_noise((200, 200), 60).convert("RGB"), kind)
    with pytest.raises(PhotoError, match="cut off or damaged"):
        open_photo(data[: int(len(data) * share)])


@pytest.mark.parametrize(("data", "words"), [(b"", "empty"), (b"hello", "not a photo"), (b"GIF89a", "JPEG, PNG")])
def test_what_is_no_photo(data, words):
    with pytest.raises(PhotoError, match=words):
        open_photo(data)


def test_the_kept_copy_is_small():
    assert Image.open(io.BytesIO(small_jpeg(np.asarray(PICTURE), 48))).size == (48, 32)


@pytest.mark.parametrize("progressive", [False, True])
@pytest.mark.parametrize("share", [0.6, 0.95])
def test_a_cut_off_jpeg_is_refused_even_if_it_shows_a_picture(progressive, share):
    data = saved(Image.effect_noise((200, 200), 60).convert("RGB"), "JPEG", progressive=progressive)
    with pytest.raises(PhotoError, match="cut off"):
        open_photo(data[: int(len(data) * share)])


def test_avif():
    assert_same(open_photo(saved(PICTURE, "AVIF")).pixels, PICTURE)


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_large_webp_is_reduced_and_turned_like_a_png(mode):
    picture, exif = Image.new(mode, (600, 400), "red"), Image.Exif()
    picture.paste((0, 0, 255, 0)[: len(mode)], (0, 0, 300, 200))
    exif[0x0112] = 6
    files = {kind: io.BytesIO() for kind in ("PNG", "WEBP")}
    for kind, stream in files.items():
        picture.save(stream, kind, exif=exif, lossless=True)
    png, webp = (open_photo(stream.getvalue(), 200) for stream in files.values())
    assert webp.size == png.size == (400, 600)
    assert np.abs(webp.pixels[:, :60].astype(int) - png.pixels[:, :60]).max() <= 1
    assert webp.pixels[20, -20].tolist() == png.pixels[20, -20].tolist()
    with pytest.raises(PhotoError, match="damaged"):
        open_photo(files["WEBP"].getvalue()[:60], 200)
