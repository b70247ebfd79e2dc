"""The forward pass on NVIDIA GPUs: Triton kernels, replayed as CUDA graphs."""

LAUNCH = {"enable_fp_fusion": True}  # Triton's default, which it warns will change
