"""The mathematics that several trackers share: small functions on arrays. A tracker's own lies beside it."""
