"""The decoding loop: scheduling, the key-value cache, the model runner and the sampler."""
