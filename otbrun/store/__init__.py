"""otbrun's own runs on disk: where they lie, their records, and whether they are current."""
