"""Images, and TIFF files of many pages."""

import warnings
from io import BytesIO
from math import sqrt

from PIL import Image, ImageOps, UnidentifiedImageError

from constrain.documents.readers.pages import MOST_PIXELS, Page, content_of
from constrain.documents.reading import MEGA, Content, Reading, UnreadableError

_OPENED = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "AVIF")  # not EPS, for which Pillow runs a program

# Our own limit, --max-megapixels, replaces Pillow's warning.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def read(data: bytes, reading: Reading) -> Content:
    if Image.MAX_IMAGE_PIXELS:
        Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, int(reading.max_megapixels * MEGA))
    try:
        file = Image.open(BytesIO(data), formats=_OPENED)
    except UnidentifiedImageError:
        raise ValueError("it is in no known format") from None
    except Image.DecompressionBombError:
        cause = f"it has more than {reading.max_megapixels:g} megapixels; --max-megapixels raises it"
        raise UnreadableError("too_large", cause) from None

    def page(number: int) -> Page:
        file.seek(number)
        reading.check_limit("max_megapixels", file.width * file.height / MEGA, "megapixels")
        return Page("", True, lambda: _upright_on_white(file))

    with file:
        count = getattr(file, "n_frames", 1) if file.format == "TIFF" else 1  # other frames are not pages
        return content_of(count, page, reading)


def _upright_on_white(file: Image.Image) -> Image.Image:
    image = ImageOps.exif_transpose(file)
    if image.mode.startswith("I"):  # 16 bits, which a conversion would clip to white
        image = image.convert("I").point(lambda level: level / 256).convert("L")
    if (scale := sqrt(MOST_PIXELS / (image.width * image.height))) < 1:
        image = ImageOps.scale(image.convert("L") if image.mode == "1" else image, scale)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")
