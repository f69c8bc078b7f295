"""The figures of a paper, drawn with matplotlib. They need neither a screen nor TeX."""
