"""Result files: our own, with their run records, and those of the other toolkits."""
