"""Adapters from other toolkits' trackers to ours: they differ in image type, colour order and origin."""
