"""A model that follows a script. The prompt, the mask, the sampler and the guide are the real ones."""

from collections import Counter
from math import log

import torch

_UNWANTED, _CLOSING = -30.0, -20.0  # off its script, it ends whatever is open


class ScriptedModel:
    def __init__(self, model):
        """`model` must be its own, since no forward pass fills the cache any more."""
        self._model, self._in_slot = model, {}
        vocabulary = model.engine.checkpoint.vocabulary
        self._spellings, self._end = vocabulary.token_bytes, min(vocabulary.end_tokens)
        self._tokens = {data: token for token, data in enumerate(self._spellings) if data}
        self._unscripted = torch.full((len(self._spellings),), _UNWANTED)
        closers = [self._end, *(self._tokens[data] for data in (b"}", b"]", b'"', b","))]
        self._unscripted[closers] = _CLOSING - torch.arange(len(closers))
        model.engine.loop().runner.step = self._step

    def wanting(self, script, doubt=0.0):
        """`script` is an answer, several with their weights, or a function from a document to either.

        At each token, the share `doubt` goes to a plausible wrong one.
        """
        self._script, self._doubt = script, doubt
        return self._model

    def _step(self, segments):
        rows = []
        for segment in segments:
            slots = segment.slots.tolist()
            self._in_slot.update(zip(slots[-len(segment.tokens) :], segment.tokens, strict=True))
            pieces = [self._spellings[self._in_slot[slot]] for slot in slots]
            for end in range(len(slots) - segment.outputs, len(slots)):
                prompt, _, written = b"".join(pieces[: end + 1]).rpartition(b"assistant\n")
                rows.append(self._log_probs(prompt.rpartition(b"user\n")[2], written))
        return torch.stack(rows) if rows else torch.zeros(0, len(self._spellings))

    def _log_probs(self, document, written):
        script = self._script(document.decode()) if callable(self._script) else self._script
        weights, row = Counter(), self._unscripted.clone()
        for answer, weight in ({script: 1} if isinstance(script, str) else script).items():
            if (data := answer.encode()).startswith(written):
                right = self._first_token(data[len(written) :])
                weights[right] += weight * (1 - self._doubt)
                if self._doubt:
                    weights[self._tempting(document, written, right)] += weight * self._doubt
        for token, weight in weights.items():
            row[token] = log(weight / weights.total())
        return row

    def _first_token(self, data):
        starts = (data[:length] for length in range(20, 0, -1))
        return next((self._tokens[start] for start in starts if start in self._tokens), self._end)

    def _tempting(self, document, written, right):
        """What follows in the document, since the guide favours that. Or else an early end."""
        tails = (written[-length:] for length in range(20, 0, -1))
        copies = (document.partition(tail)[2] for tail in tails if tail and tail in document)
        endings = [b" null"] if written.endswith(b":") else [b'"'] * (written.count(b'"') % 2)
        tokens = map(self._first_token, filter(None, [next(copies, b""), *endings, b",", b"}"]))
        return next(token for token in tokens if token != right)
