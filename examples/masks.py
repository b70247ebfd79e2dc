"""The automaton alone, for a decoding loop of your own."""

from transformers import AutoTokenizer

import constrain

tokenizer = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
vocabulary = constrain.Vocabulary.from_tokenizer(tokenizer)
automaton = constrain.compile(constrain.JsonSchema({"type": "array"}), vocabulary)

state = automaton.start  # immutable and hashable: keep one to roll back
mask = automaton.mask(state)  # read-only 32-bit words: token t is bit t & 31 of word t >> 5
token = automaton.allowed(state)[0]  # the same as token ids
state = automaton.advance(state, token)  # ValueError for a token outside the mask
print(automaton.is_final(state), automaton.ending(state))
