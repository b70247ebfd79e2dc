"""How well files of several documents are split, and whether single documents stay whole.

python benchmarks/stacks.py SHARED_DATA [--tune] [--seed N] [--stacks N] [--show]

Each file is read once, and a stack is the text of its documents' pages. `--tune` uses other documents than
the report does: the training parts of the same sets, other receipts, and generated ones in many languages.
"""

import argparse
import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from time import process_time

from timing import show

import constrain
from constrain.cache import cache_folder
from constrain.documents import Document
from constrain.documents.stacks.cues import Cues
from constrain.extraction.scope import Scope
from constrain.jobs.options import ExtractOptions
from constrain.jobs.splitting import Splitter

sys.path.insert(0, str(Path(__file__).parents[1]))

LINES_OF_A_PAGE = 48


def rows(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def read_once(path):
    kept = cache_folder() / "benchmarks" / f"{path.parent.name}-{path.name}.txt"
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text("".join(document.text for document in constrain.read_documents(path)), "utf-8")
    return kept.read_text("utf-8").rstrip().split("\f")


def cut(text, size):
    lines = text.splitlines()
    return ["\n".join(lines[at : at + size]) for at in range(0, len(lines), size)]


def known(data, name, part):
    """These sets have no page breaks. Where they print page numbers at the top, those give the pages back."""
    texts = [row["text"] for row in rows(data / "known" / name / f"{part}.jsonl")]
    return [
        re.split(r"\n\n(?=Page \d+ of \d+\n)", text) if name == "tv-invoices" else [text] for text in texts
    ]


def generated(kinds, count, random):
    """Half of the long ones are cut in two, and some of those repeat their head or number their pages."""
    documents = []
    while len(documents) < count:
        text, values = random.choices(kinds, [kind.weight for kind in kinds])[0].write(random)
        lines = text.splitlines()
        if len(lines) < 15 or not values.get(
            "seller", True
        ):  # that is a stretch from the middle of an invoice
            continue
        pages = (
            cut(text, random.randint(len(lines) // 2 + 1, len(lines) - 2))
            if random.random() < 0.5
            else [text]
        )
        if random.random() < 0.3:
            pages[1:] = ["\n".join([*lines[: random.randint(1, 6)], page]) for page in pages[1:]]
        if random.random() < 0.3 and not Cues(text).folios:
            pages = [f"{page}\n{at} / {len(pages)}" for at, page in enumerate(pages, 1)]
        documents.append(pages)
    return documents


def sources(data, tune):
    """The invoices and receipts by source, and the other documents."""
    part, random = "train" if tune else "test", Random(0)
    bills = {name: known(data, name, part) for name in ("tv-invoices", "french-invoices")}
    others = {
        name: [
            cut(pages[0], size)
            for pages in known(data, name, part)
            for size in (LINES_OF_A_PAGE // 2, LINES_OF_A_PAGE)
        ]
        for name in ("contracts", "cvs")
    }
    if tune:
        from recipe.generators import commerce, papers

        scanned = {path.stem for path in (data / "scans").glob("*.jpg")}
        bills["receipts"] = [
            [row["text"]] for row in rows(data / "receipts.jsonl") if row["id"] not in scanned
        ]
        bills["generated"] = generated(
            [kind for kind in commerce.KINDS if kind.name == "invoice"], 300, random
        )
        others["generated commerce"] = generated(commerce.KINDS, 300, random)
        others["generated papers"] = generated(papers.KINDS, 200, random)
    else:
        bills["real-invoices"] = known(data, "real-invoices", "test")
        for folder, pattern in (("invoices", "*.pdf"), ("e-invoices", "*.pdf"), ("scans", "*.jpg")):
            bills[folder] = [read_once(path) for path in sorted((data / folder).glob(pattern))]
        others["cv files"] = [read_once(path) for path in sorted((data / "cvs").glob("*.pdf"))]
    return bills, others


def by_supplier(bills):
    """Documents whose first lines have the same words."""
    groups = defaultdict(list)
    for name, documents in bills.items():
        for pages in documents:
            groups[name, *re.findall(r"[^\W\d]{3,}", pages[0])[:7]].append(pages)
    sets = defaultdict(list)
    for (name, *_), group in groups.items():
        sets[name] += [group] * (len(group) > 1)
    return [groups for groups in sets.values() if groups]


def stacks(bills, count, random):
    """Three in five are mixed, one is from one source, and one from one supplier."""
    suppliers = by_supplier(bills)
    for number in range(count):
        size, kind = (
            random.randint(2, 6),
            ("mixed", "mixed", "mixed", "one source", "one supplier")[number % 5],
        )
        if kind == "mixed":
            drawn = [random.choice(random.choice([*bills.values()])) for _ in range(size)]
        else:
            pool = random.choice([*bills.values()] if kind == "one source" else random.choice(suppliers))
            drawn = random.sample(pool, min(size, len(pool)))
        yield kind, [pages for at, pages in enumerate(drawn) if pages not in drawn[:at]]


def outcome(documents, is_shown):
    """A split is silently wrong if any record that has other pages than one document's lacks the flag."""
    pages = [page for document in documents for page in document]
    stack = Document("stack", "\f".join(pages), is_paper=True)
    parts = [*Splitter(ExtractOptions(), Scope.DOCUMENT).split([stack])]
    right, first = set(), 1
    for document in documents:
        right.add((first, (first := first + len(document)) - 1))
    ranges = [(part.part.first_page, part.part.last_page) if part.part else (1, len(pages)) for part in parts]
    wrong = [part for part, own in zip(parts, ranges, strict=True) if own not in right]
    if wrong:
        result = "flagged" if all(part.holds_several for part in wrong) else "silent"
    else:
        result = "exact_but_flagged" if any(part.holds_several for part in parts) else "exact"
    if is_shown and result != "exact":
        print(result, sorted(right), ranges, [document[0][:30] for document in documents], file=sys.stderr)
    return result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--tune", action="store_true")
    parser.add_argument("--show", action="store_true", help="list the cases that went wrong")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--stacks", type=int, default=50)
    args = parser.parse_args()
    bills, others = sources(args.data, args.tune)
    results, pages, start = defaultdict(Counter), 0, process_time()
    for kind, documents in stacks(bills, args.stacks, Random(f"{args.tune} {args.seed}")):
        result, pages = outcome(documents, args.show), pages + sum(map(len, documents))
        results["stacks"][result] += 1
        results[f"stacks, {kind}"][result] += 1
    show("time", ms_a_page=1e3 * (process_time() - start) / pages)
    for name, documents in (bills | others).items():
        long = (document for document in documents if len(document) > 1)
        results[f"single, {name}"].update(outcome([document], args.show) for document in long)
    for name, counts in results.items():
        if counts:
            show(name, files=counts.total(), **counts)


if __name__ == "__main__":
    main()
