"""What watching an idle folder costs, and how soon a new file is taken.

python benchmarks/watching.py [FILES [FOLDERS]]
"""

import sys
from pathlib import Path
from queue import SimpleQueue
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from time import process_time, sleep

from timing import seconds, show

from constrain.documents.watcher import watch_folder

IDLE_SECONDS = 15


def measure(inbox, files=5000, folders=1):
    for number in range(files):
        path = inbox / str(number % folders) / f"{number}.pdf"
        path.parent.mkdir(exist_ok=True)
        path.write_text("idle")
    taken = SimpleQueue()

    def watch():
        for paths in watch_folder(inbox):
            taken.put(paths)

    def arrive(name):
        (inbox / name).write_text("new")
        taken.get()

    Thread(target=watch, daemon=True).start()
    assert len(taken.get()) == files
    start = process_time()
    sleep(IDLE_SECONDS)
    share = (process_time() - start) / IDLE_SECONDS
    delay = median(seconds(lambda name=name: arrive(name)) for name in ("a.pdf", "b.pdf", "c.pdf"))
    show("watching", files=files, folders=folders, share_of_a_core=share, seconds_until_taken=delay)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        measure(Path(scratch), *map(int, sys.argv[1:]))
