"""What compiled code shares: how kernels are built, short vectors, and spare threads."""
