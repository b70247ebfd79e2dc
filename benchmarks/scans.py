"""How many known values are in the text that is read from pictures, each with a .json answer beside it.

python benchmarks/scans.py FOLDER
"""

import json
import sys
from pathlib import Path
from time import process_time

from timing import show
from values import bare

import constrain


def ours(picture):
    return " ".join(document.text for document in constrain.read_documents(picture))


def plain_rapidocr():
    from rapidocr import RapidOCR

    engine = RapidOCR()
    return lambda picture: " ".join(engine(str(picture)).txts or ())


def measure(run, read, pictures):
    start, found = process_time(), []
    for picture in pictures:
        text, known = bare(read(picture)).casefold(), json.loads(picture.with_suffix(".json").read_bytes())
        found += [bare(value).casefold() in text for value in known.values()]
    show(run, found=sum(found) / len(found), cpu_s_a_picture=(process_time() - start) / len(pictures))


if __name__ == "__main__":
    files = sorted(Path(sys.argv[1]).glob("*.jpg"))
    measure("constrain", ours, files)  # first, since it turns off the telemetry of onnxruntime
    measure("RapidOCR", plain_rapidocr(), files)
