"""The forward pass on NVIDIA GPUs, with Triton kernels.

A step is padded to one of a few sizes, and steps of one size launch the same kernels. Masks go to the GPU as
bits, and only the sampled tokens, their rivals and the scores that were asked for come back.

CUDA graphs would need input buffers that never grow. A step also takes its working memory from torch's
allocator, and sets three hooks so that unused rows skip the last layers.
"""

LAUNCH = {"enable_fp_fusion": True}  # Triton's default, which it warns will change
