"""What becomes of the earlier records that no document of a resumed run has claimed."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from constrain.results.store.resume_index import ResumeEntry, ResumeIndex, replaces


class Settlement:
    """`is_revised` says whether the document with the given hash is a revision of the entry's."""

    def __init__(self, index: ResumeIndex, is_revised: Callable[[ResumeEntry, str | None], bool]) -> None:
        self._index, self._is_revised = index, is_revised
        self._superseded: list[tuple[ResumeEntry, list[str | None]]] = []  # each with its successors
        self.orphans: list[ResumeEntry] = []  # their documents are not among the inputs
        self.displaced: list[ResumeEntry] = []  # another document has their name
        self.revised: list[ResumeEntry] = []
        self.dropped = 0

    def winner(self, new: ResumeEntry, redone: ResumeEntry | None) -> ResumeEntry:
        """The new record, or the earlier one in its place if the new one is a failure."""
        rivals = [*self._index.take_all(new.place), *filter(None, [redone])]
        stays = (rival for rival in rivals if rival.sha256 == new.sha256 or not self._index.has_moved(rival))
        best = _best([*stays, new])
        for rival in rivals:
            if rival is not best:
                self._superseded.append((rival, [best.sha256, *self._index.successors(rival)]))
        return best

    def close(self, is_complete: bool) -> None:
        """Decides on the rest. If not `is_complete`, the last file may have been only partly read."""
        for entries in self._index.unclaimed():
            best = _best(entries)
            for entry in entries:
                successors = self._index.successors(entry) if is_complete and not entry.is_set_aside else []
                # A row that is simply gone keeps its answer, since its file may have been cut short.
                is_void = self._index.has_moved(entry) or (
                    entry.status == "error" and self._index.was_read(entry.place.file)
                )
                if entry is not best or successors or (is_complete and is_void):
                    self._superseded.append((entry, successors or [best.sha256]))
                else:
                    self.orphans.append(entry)
        self._judge()

    def _judge(self) -> None:
        """A record is dropped only if its document was revised, or was a page that a revision has lost."""
        others = defaultdict[str | None, list[ResumeEntry]](list)
        for entry, successors in self._superseded:
            if entry.status == "error" or entry.sha256 in successors or self._index.has_moved(entry):
                self.dropped += 1
            elif entry.place.is_named_by_path and not any(self._is_revised(entry, one) for one in successors):
                others[entry.place.file].append(entry)
            else:
                self.revised.append(entry)
        revised_files = {entry.place.file for entry in self.revised if entry.is_page}
        for file, entries in others.items():
            has_lost_pages = file in revised_files and not any(map(self._index.is_occupied, entries))
            (self.revised if has_lost_pages else self.displaced).extend(entries)
        self.dropped += len(self.revised)


def _best(entries: Iterable[ResumeEntry]) -> ResumeEntry:
    best, *later = entries
    for entry in later:
        if replaces(entry.status, best.status, entry.sha256 == best.sha256):
            best = entry
    return best
