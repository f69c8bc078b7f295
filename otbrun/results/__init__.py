"""Find and read results as they lie, whichever toolkit wrote them, and write them for others."""
