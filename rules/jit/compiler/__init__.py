"""From kernels to machine code. LLVM optimises and links; these modules only write its text."""
