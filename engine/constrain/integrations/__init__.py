"""Logits processors for transformers and vLLM, and jobs on Ray Data."""
