"""The forward pass on NVIDIA GPUs: Triton kernels, replayed as CUDA graphs."""
