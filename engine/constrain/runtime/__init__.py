"""The decoding loop: scheduling, the KV pool, the model runner and the sampler."""
