"""CVs, forms, agreements and listings."""

from dataclasses import replace

from ..fields import DocumentKind
from .cvs import CVS
from .forms import FORMS
from .prose import AGREEMENTS, LISTINGS


def _with_share(kinds: list[DocumentKind], share: float) -> list[DocumentKind]:
    total = sum(kind.weight for kind in kinds)
    return [replace(kind, weight=share * kind.weight / total) for kind in kinds]


KINDS: list[DocumentKind] = [
    *_with_share(CVS, 45),
    *_with_share(FORMS, 25),
    *_with_share(AGREEMENTS, 10),
    *_with_share(LISTINGS, 20),
]
