"""Scores from boxes, by the official rules. Nothing here knows of trackers or images."""
