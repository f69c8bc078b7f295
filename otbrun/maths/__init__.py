"""The mathematics of the trackers: small functions on arrays that know nothing of files or scores."""
