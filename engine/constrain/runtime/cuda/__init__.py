"""The forward pass on NVIDIA GPUs, with Triton kernels."""

LAUNCH = {"enable_fp_fusion": True}  # Triton's default, which it warns will change
