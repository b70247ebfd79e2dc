"""Images, and TIFF files of many pages."""

import warnings
from functools import partial
from io import BytesIO

from pi_heif import register_heif_opener
from PIL import Image, ImageOps, UnidentifiedImageError

from constrain.documents.readers.pages import Page, content_of, shrinking
from constrain.documents.reading import MEGA, Content, ReadOptions, UnreadableError

# Not EPS, for which Pillow runs a program.
_OPENED = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "AVIF", "HEIF")

register_heif_opener()
# Our own limit, --max-megapixels, replaces Pillow's warning.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def read(data: bytes, reading: ReadOptions) -> Content:
    with _opened(data, reading) as file:
        count = getattr(file, "n_frames", 1) if file.format == "TIFF" else 1  # other frames are not pages
        return content_of(".png", data, count, partial(_page, file, reading), reading)


def picture_of(data: bytes, number: int, pixels: int, reading: ReadOptions) -> Image.Image:
    with _opened(data, reading) as file:
        return _page(file, reading, number).picture(pixels)


def _opened(data: bytes, reading: ReadOptions) -> Image.Image:
    if Image.MAX_IMAGE_PIXELS:
        Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, int(reading.max_megapixels * MEGA))
    try:
        return Image.open(BytesIO(data), formats=_OPENED)
    except UnidentifiedImageError:
        raise ValueError("it is in no known format") from None
    except Image.DecompressionBombError:
        cause = f"it has more than {reading.max_megapixels:g} megapixels; --max-megapixels raises it"
        raise UnreadableError("too_large", cause) from None


def _page(file: Image.Image, reading: ReadOptions, number: int) -> Page:
    file.seek(number)
    reading.check_limit("max_megapixels", file.width * file.height / MEGA, "megapixels")
    upright = ImageOps.exif_transpose(file)
    picture = partial(_on_white, upright)
    return Page(upright.size, picture, code_picture=picture)


def _on_white(image: Image.Image, pixels: int) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits, which a conversion would clip to white
        image = image.convert("I").point(lambda level: level / 256).convert("L")
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    if (scale := shrinking(image.size, pixels)) < 1:
        image = ImageOps.scale(image.convert("L" if image.mode in ("1", "L") else "RGB"), scale)
    return image.convert("RGB")
