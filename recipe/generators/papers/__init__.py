"""CVs, forms, short lists, agreements and listings."""

from dataclasses import replace

from ..fields import DocumentKind
from .cvs import CVS
from .forms import FORMS
from .prose import AGREEMENTS, LISTINGS, RECORDS
from .rosters import ROSTERS
from .shops import SHOPS
from .short_cvs import SHORT_CVS
from .slips import SLIPS


def _with_share(kinds: list[DocumentKind], share: float) -> list[DocumentKind]:
    total = sum(kind.weight for kind in kinds)
    return [replace(kind, weight=share * kind.weight / total) for kind in kinds]


KINDS: list[DocumentKind] = [
    *_with_share(CVS, 35),
    *_with_share(FORMS, 20),
    *_with_share(AGREEMENTS, 10),
    *_with_share(LISTINGS, 9),
    *_with_share(SHOPS, 19),
    *_with_share(RECORDS, 7),
    *_with_share(SHORT_CVS, 14),
    *_with_share(ROSTERS, 24),
    *_with_share(SLIPS, 14),
]
