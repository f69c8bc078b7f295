"""A correlation filter on the pooled tensor of sparse codes."""
